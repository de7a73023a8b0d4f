// Package zoneinfo is the zoneinfo module, on an embedded copy of the IANA time zone database (public domain).
// time.LoadLocation won't do: it reads the machine's files first, even with time/tzdata linked in.
package zoneinfo

import (
	"archive/zip"
	_ "embed" // For the database.
	"io/fs"
	"math"
	"path"
	"strings"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/datetime"
)

//go:generate cp $GOROOT/lib/time/zoneinfo.zip .
//go:embed zoneinfo.zip
var database string

var (
	zoneClass     = o.NewClass("zoneinfo.ZoneInfo", datetime.TZInfoClass)
	notFoundError = o.NewClass("zoneinfo._common.ZoneInfoNotFoundError", o.KeyError)
)

type zone struct {
	key      string
	location *time.Location
	// recent holds stretches of time that have been looked up. Go works out a recent year's rules from text each time.
	recent []stretch
}

// stretch is a time, in seconds since the epoch, over which a zone keeps its offset.
type stretch struct {
	start, end int64
	offset     int
}

func (*zone) Type() *o.Type { return zoneClass.AsType() }

type cacheKey struct {
	class *o.Class
	name  string
}

// library is one interpreter's view of the database.
type library struct {
	archive *zip.Reader
	made    map[cacheKey]o.Value
}

func openLibrary(t *o.Thread) *library {
	l := o.State[library](t)
	if l.archive == nil {
		archive, err := zip.NewReader(strings.NewReader(database), int64(len(database)))
		if err != nil {
			panic(o.RuntimeError.Errorf("the embedded time zone database is damaged: %v", err))
		}
		l.archive, l.made = archive, map[cacheKey]o.Value{}
	}
	return l
}

func readKey(v o.Value) string {
	key, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", o.TypeName(v)))
	}
	return key.String()
}

func newZone(t *o.Thread, class *o.Class, key string) o.Value {
	switch {
	case path.IsAbs(key):
		panic(o.ValueError.Errorf("ZoneInfo keys may not be absolute paths, got: %s", key))
	case path.Clean(key) != key:
		panic(o.ValueError.Errorf("ZoneInfo keys must be normalized relative paths, got: %s", key))
	case key == "." || strings.HasPrefix(key+"/", "../"):
		panic(o.ValueError.Errorf("ZoneInfo keys must refer to subdirectories of TZPATH, got: %s", key))
	}
	var location *time.Location
	data, err := fs.ReadFile(openLibrary(t).archive, key)
	if err == nil {
		location, err = time.LoadLocationFromTZData(key, data)
	}
	if err != nil {
		panic(notFoundError.Errorf("No time zone found with key %s", key))
	}
	if class != zoneClass {
		return o.NewInstance(class, &zone{key: key, location: location})
	}
	return &zone{key: key, location: location}
}

func offsetAt(moment time.Time) int {
	_, offset := moment.Zone()
	return offset
}

// offsetAt is the same for any location of the moment.
func (z *zone) offsetAt(moment time.Time) int {
	const mostStretches = 32
	seconds := moment.Unix()
	for i := range z.recent {
		if s := &z.recent[i]; s.start <= seconds && seconds < s.end {
			return s.offset
		}
	}
	moment = moment.In(z.location)
	start, end := moment.ZoneBounds()
	found := stretch{start.Unix(), end.Unix(), offsetAt(moment)}
	// In the year in which a zone's present rules began, Go may put the start before them.
	if _, endFromStart := start.In(z.location).ZoneBounds(); !endFromStart.Equal(end) {
		found.start = seconds
	}
	if end.IsZero() {
		found.end = math.MaxInt64
	}
	if len(z.recent) == mostStretches {
		z.recent = z.recent[:0]
	}
	z.recent = append(z.recent, found)
	return found.offset
}

// nearby is further than any offset, and nearer than a zone's next transition but one.
const nearby = 24 * time.Hour

// period returns an instant whose rules apply to a reading of the wall clock. Where the clocks
// changed, and the reading came twice or never, fold chooses between the rules before and after.
func (z *zone) period(wall time.Time, isFolded bool) time.Time {
	before, after := wall.Add(-nearby).In(z.location), wall.Add(nearby).In(z.location)
	if isFolded {
		before, after = after, before
	}
	for _, guess := range []time.Time{before, after, wall.In(z.location)} {
		offset := z.offsetAt(guess)
		if instant := wall.Add(-time.Duration(offset) * time.Second).In(z.location); z.offsetAt(instant) == offset {
			return instant
		}
	}
	return before
}

// saving is how far daylight time is ahead of the nearest standard time. The database only flags it.
func saving(moment time.Time) int {
	if !moment.IsDST() {
		return 0
	}
	start, end := moment.ZoneBounds()
	for _, neighbour := range []time.Time{start.Add(-time.Second), end} {
		if gap := offsetAt(moment) - offsetAt(neighbour); !neighbour.IsDST() && gap != 0 && max(gap, -gap) <= 2*3600 {
			return gap
		}
	}
	return 3600
}

func (z *zone) isFixed() bool {
	start, end := time.Unix(0, 0).In(z.location).ZoneBounds()
	return start.Year() <= 1 && end.IsZero()
}

func fromUTC(t *o.Thread, self o.Value, a []o.Value) o.Value {
	z, ok := o.As[*zone](self)
	if !ok {
		panic(o.TypeError.Errorf("this '%s' object was not made by ZoneInfo.__new__()", o.TypeName(self)))
	}
	moment := datetime.InZone(self, a[0])
	offset := z.offsetAt(moment.Wall())
	first := z.period(moment.Wall().Add(time.Duration(offset)*time.Second), false)
	return moment.Shifted(t, o.ClassOf(a[0]), offset, z.offsetAt(first) != offset)
}

func defineRules(c *o.Class) {
	answer := func(name string, get func(time.Time) o.Value) {
		o.Method(c, name+"(dt, /)", func(_ *o.Thread, z *zone, a []o.Value) o.Value {
			if moment, ok := o.As[*datetime.DateTime](a[0]); ok {
				return get(z.period(moment.Wall(), moment.IsFolded()))
			} else if a[0] != o.None {
				panic(o.TypeError.Errorf("%s(dt) argument must be a datetime instance or None, not %s", name, o.TypeName(a[0])))
			} else if z.isFixed() {
				return get(time.Unix(0, 0).In(z.location))
			}
			return o.None
		})
	}
	answer("utcoffset", func(moment time.Time) o.Value { return datetime.Seconds(offsetAt(moment)) })
	answer("dst", func(moment time.Time) o.Value { return datetime.Seconds(saving(moment)) })
	answer("tzname", func(moment time.Time) o.Value {
		name, _ := moment.Zone()
		return o.NewStr(name)
	})
	o.Method(c, "fromutc(dt, /)", fromUTC)
}

func defineZone(c *o.Class) {
	defineRules(c)
	o.Constructor(c, "ZoneInfo(key)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		made, key := openLibrary(t).made, cacheKey{class, readKey(a[0])}
		if made[key] == nil {
			made[key] = newZone(t, class, key.name)
		}
		return made[key]
	})
	o.ClassMethod(c, "no_cache(key)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return newZone(t, class, readKey(a[0])) })
	o.ClassMethod(c, "clear_cache(*, only_keys=None)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		made := openLibrary(t).made
		for key := range made {
			if key.class == class && (a[0] == o.None || t.Contains(a[0], o.NewStr(key.name))) {
				delete(made, key)
			}
		}
		return o.None
	})
	o.ClassMethod(c, "from_file(file_obj, /, key=None)", func(*o.Thread, *o.Class, []o.Value) o.Value {
		panic(o.Unsupported("ZoneInfo.from_file()"))
	})
	o.Getter(c, "key", func(_ *o.Thread, z *zone) o.Value { return o.NewStr(z.key) })
	o.Method(c, "__str__()", func(_ *o.Thread, z *zone, _ []o.Value) o.Value { return o.NewStr(z.key) })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.TypeName(self) + "(key=" + t.Repr(t.GetAttr(self, "key")) + ")")
	})
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(t.GetAttr(o.ClassOf(self), "_unpickle"), o.NewTuple(t.GetAttr(self, "key"), o.Int(1)))
	})
	// CPython's pickles call this.
	o.ClassMethod(c, "_unpickle(key, from_cache, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return t.Call(class, a[0]) })
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
}

func init() {
	zoneClass.Define(defineZone)
	o.RegisterModule("zoneinfo", func(_ *o.Thread, m *o.Module) {
		m.Classes(zoneClass, notFoundError)
		m.Set("TZPATH", o.EmptyTuple)
		m.Func("def available_timezones()", func(t *o.Thread, _ []o.Value) o.Value {
			keys := o.NewSet()
			for _, file := range openLibrary(t).archive.File {
				keys.Add(t, o.NewStr(file.Name))
			}
			return keys
		})
		m.Unsupported("reset_tzpath", "InvalidTZPathWarning")
	})
}
