package csv

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

type quoting int

const (
	quoteMinimal quoting = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// noChar stands for a quote or escape character of None.
const noChar rune = -1

// dialect is a checked set of options.
type dialect struct {
	delimiter, quote, escape             rune
	lineEnd                              string
	quoting                              quoting
	doublesQuotes, skipsSpaces, isStrict bool
}

var (
	checkedDialectClass = o.NewClass("_csv.Dialect").Final()
	dialectClass        = o.NewClass("csv.Dialect").Plain().WithDict()
	excelClass          = o.NewClass("csv.excel", dialectClass)
	excelTabClass       = o.NewClass("csv.excel_tab", excelClass)
	unixClass           = o.NewClass("csv.unix_dialect", dialectClass)
)

func (*dialect) Type() *o.Type { return checkedDialectClass.AsType() }

func excel() *dialect {
	return &dialect{delimiter: ',', quote: '"', escape: noChar, lineEnd: "\r\n", doublesQuotes: true}
}

func unix() *dialect {
	d := excel()
	d.lineEnd, d.quoting = "\n", quoteAll
	return d
}

// optionNames is in the order of dialect.options. All but the last are attributes of csv.Dialect.
var optionNames = [...]string{"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict"}

func (d *dialect) options() []o.Value {
	char := func(r rune) o.Value {
		if r == noChar {
			return o.None
		}
		return o.RuneStr(r)
	}
	return []o.Value{
		char(d.delimiter), o.Bool(d.doublesQuotes), char(d.escape), o.NewStr(d.lineEnd), char(d.quote), o.Int(d.quoting),
		o.Bool(d.skipsSpaces), o.Bool(d.isStrict),
	}
}

func (d *dialect) describe(set func(name string, v o.Value)) {
	for i, v := range d.options()[:len(optionNames)-1] {
		set(optionNames[i], v)
	}
}

func init() {
	checkedDialectClass.Define(func(c *o.Class) {
		for i, name := range optionNames {
			o.Getter(c, name, func(_ *o.Thread, d *dialect) o.Value { return d.options()[i] })
		}
		for _, name := range []string{"__reduce__", "__reduce_ex__"} {
			o.Method(c, name+"(*args)", func(*o.Thread, *dialect, []o.Value) o.Value {
				panic(o.TypeError.Errorf("cannot pickle '_csv.Dialect' instances"))
			})
		}
	})
	dialectClass.Define(func(c *o.Class) {
		o.DictAttribute(c)
		excel().describe(func(name string, _ o.Value) { c.Set(name, o.None) })
		o.Method(c, "def __init__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			if fault := t.Catch(o.TypeError, func() { newDialect(t, self, nil) }); fault != nil {
				panic(errorClass.Errorf("%s", t.Str(fault)))
			}
			return o.None
		})
	})
	excelClass.Define(func(c *o.Class) { excel().describe(c.Set) })
	excelTabClass.Define(func(c *o.Class) { c.Set("delimiter", o.NewStr("\t")) })
	unixClass.Define(func(c *o.Class) { unix().describe(c.Set) })
}

// newDialect starts from base, which is a name, an object with options as attributes, or nil.
func newDialect(t *o.Thread, base, overrides o.Value) *dialect {
	given := o.NewDict()
	if overrides != nil {
		given.Update(t, overrides)
	}
	for _, name := range given.StringKeys() {
		if !slices.Contains(optionNames[:], name) {
			panic(o.TypeError.Errorf("this function got an unexpected keyword argument '%s'%s", name, suggestion(name)))
		}
	}
	if base != nil && o.IsInstance(base, o.StrClass) {
		base = registered(t, base)
	}
	option := func(name string) o.Value {
		if v := given.GetString(name); v != nil || base == nil {
			return v
		}
		return t.LookupAttr(base, name)
	}
	d := excel()
	d.read(t, option)
	d.check()
	return d
}

func suggestion(name string) string {
	if nearest := o.NearestName(name, optionNames[:]); nearest != "" {
		return ". Did you mean '" + nearest + "'?"
	}
	return ""
}

func (d *dialect) read(t *o.Thread, option func(name string) o.Value) {
	readChar(&d.delimiter, "delimiter", option("delimiter"), "string")
	readChar(&d.escape, "escapechar", option("escapechar"), "string or None")
	lineEnd := option("lineterminator")
	if !o.IsNone(lineEnd) {
		text, ok := o.As[*o.Str](lineEnd)
		if !ok {
			panic(o.TypeError.Errorf(`"lineterminator" must be a string`))
		}
		d.lineEnd = text.String()
	}
	readChar(&d.quote, "quotechar", option("quotechar"), "string or None")
	if v := option("quoting"); v != nil {
		if o.ClassOf(v) != o.IntClass {
			panic(o.TypeError.Errorf(`"quoting" must be an integer`))
		}
		d.quoting = quoting(t.Index(v))
	} else if d.quote == noChar {
		d.quoting = quoteNone
	}
	if lineEnd == o.None {
		panic(o.TypeError.Errorf("lineterminator must be set"))
	}
	for i, flag := range []*bool{&d.doublesQuotes, &d.skipsSpaces, &d.isStrict} {
		if v := option([...]string{"doublequote", "skipinitialspace", "strict"}[i]); v != nil {
			*flag = t.Truth(v)
		}
	}
}

func readChar(target *rune, name string, v o.Value, wanted string) {
	text, ok := o.As[*o.Str](v)
	switch {
	case v == nil:
	case v == o.None && wanted != "string":
		*target = noChar
	case !ok:
		panic(o.TypeError.Errorf(`"%s" must be %s, not %s`, name, wanted, o.TypeName(v)))
	case text.Len() != 1:
		panic(o.TypeError.Errorf(`"%s" must be a 1-character string`, name))
	default:
		*target = wtf8.Runes(text.String())[0]
	}
}

func (d *dialect) check() {
	if d.quoting < quoteMinimal || d.quoting > quoteNotNull {
		panic(o.TypeError.Errorf(`bad "quoting" value`))
	} else if d.quote == noChar && d.quoting != quoteNone {
		panic(o.TypeError.Errorf("quotechar must be set if quoting enabled"))
	}
	names, chars := []string{"delimiter", "escapechar", "quotechar"}, []rune{d.delimiter, d.escape, d.quote}
	for i, char := range chars {
		if isLineBreak(char) || char == ' ' && i > 0 && d.skipsSpaces {
			panic(o.ValueError.Errorf("bad %s value", names[i]))
		} else if strings.ContainsRune(d.lineEnd, char) {
			panic(o.ValueError.Errorf("bad %s or lineterminator value", names[i]))
		}
	}
	for i, char := range chars {
		for j := i + 1; j < len(chars); j++ {
			if char == chars[j] && char != noChar {
				panic(o.ValueError.Errorf("bad %s or %s value", names[i], names[j]))
			}
		}
	}
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }
