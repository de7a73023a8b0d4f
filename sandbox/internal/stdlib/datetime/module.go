// Package datetime is the datetime module. The local zone is UTC.
package datetime

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/timemod"
)

func init() {
	deltaClass.Define(defineDelta)
	dateClass.Define(defineDate)
	timeClass.Define(defineTime)
	dateTimeClass.Define(defineDateTime)
	TZInfoClass.Define(defineTZInfo)
	timezoneClass.Define(defineTimezone)
	isoDateClass.Define(func(c *o.Class) {
		timemod.DefineRecord(c, "year week weekday")
		query(c, "__reduce__", func(_ *o.Thread, items *o.Tuple) o.Value { return o.NewTuple(o.TupleClass, o.NewTuple(items)) })
	})
	o.RegisterModule("datetime", func(_ *o.Thread, m *o.Module) {
		m.Classes(dateClass, dateTimeClass, timeClass, deltaClass, timezoneClass, TZInfoClass)
		m.Set("MINYEAR", o.Int(1))
		m.Set("MAXYEAR", o.Int(9999))
		m.Set("UTC", utc)
	})
}

// query defines a method with no parameters.
func query[T o.Value](c *o.Class, name string, get func(*o.Thread, T) o.Value) {
	o.Method(c, name+"()", func(t *o.Thread, self T, _ []o.Value) o.Value { return get(t, self) })
}

// selfMethod defines a method that needs the object itself, for its class or for a tzinfo, besides its native value.
func selfMethod[T o.Value](c *o.Class, signature string, run func(t *o.Thread, self o.Value, native T, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		native, ok := o.As[T](self)
		if !ok {
			panic(o.TypeError.Errorf("this '%s' object was not made by %s.__new__()", o.TypeName(self), c.Name))
		}
		return run(t, self, native, a)
	})
}

func defineRepr[T o.Value](c *o.Class, arguments func(*o.Thread, T) string) {
	selfMethod(c, "__repr__()", func(t *o.Thread, self o.Value, native T, _ []o.Value) o.Value {
		return o.NewStr(o.TypeName(self) + "(" + arguments(t, native) + ")")
	})
}

func integers(numbers ...int) *o.Tuple {
	tuple := o.MakeTuple(len(numbers))
	for i, n := range numbers {
		tuple.Items[i] = o.Int(n)
	}
	return tuple
}

// constructible is a value that can say how to call its class for it again.
type constructible interface {
	o.Value
	arguments() (positional []o.Value, fold int)
}

func foldKeyword(fold int) *o.Dict {
	keywords := o.NewDict()
	if fold != 0 {
		keywords.SetString("fold", o.Int(fold))
	}
	return keywords
}

// as returns the value as an instance of class, whose own constructor runs if it is a subclass.
func as(t *o.Thread, class *o.Class, v constructible) o.Value {
	if class == o.ClassOf(v) {
		return v
	}
	positional, fold := v.arguments()
	return t.CallWith(class, positional, foldKeyword(fold))
}

// defineFields defines what date, time and datetime each do from the list of their fields:
// replace and formatting. replacement is replace's parameters, which are those of build.
func defineFields(c *o.Class, replacement string, build func(*o.Thread, []o.Value) constructible) {
	for _, name := range []string{"replace", "__replace__"} {
		selfMethod(c, name+replacement, func(t *o.Thread, self o.Value, native constructible, a []o.Value) o.Value {
			current, fold := native.arguments()
			current = append(current, o.Int(fold))
			for i := range min(len(a), len(current)) {
				if a[i] == nil {
					a[i] = current[i]
				}
			}
			for i := range a {
				a[i] = o.OrNone(a[i])
			}
			return as(t, o.ClassOf(self), build(t, a))
		})
	}
	o.Method(c, "__format__(format_spec, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if o.Text(a[0], "__format__() argument 1") == "" {
			return t.StrValue(self)
		}
		return t.CallMethod(self, "strftime", a[0])
	})
}

func defineFromISO(c *o.Class, parse func(t *o.Thread, text string) constructible) {
	o.ClassMethod(c, "fromisoformat(string, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		text, ok := o.As[*o.Str](a[0])
		if !ok {
			panic(o.TypeError.Errorf("fromisoformat: argument must be str"))
		}
		parsed := parse(t, text.String())
		if parsed == nil {
			panic(o.ValueError.Errorf("Invalid isoformat string: %s", t.Repr(a[0])))
		}
		return as(t, class, parsed)
	})
}
