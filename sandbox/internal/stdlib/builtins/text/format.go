package text

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Field is some literal text of a format string, and the replacement field after it, if any.
type Field struct {
	Literal, Name, Spec string
	IsPresent           bool
	// Conversion is the character after "!", or 0.
	Conversion rune
}

func badFormat(message string) *o.Exception { return o.ValueError.New(o.NewStr(message)) }

// NextField reads the start of a format string.
func NextField(format string) (field Field, rest string) {
	at := 0
	for at < len(format) && format[at] != '{' && format[at] != '}' {
		at++
	}
	switch {
	case at == len(format):
		return Field{Literal: format}, ""
	case at+1 < len(format) && format[at+1] == format[at]:
		return Field{Literal: format[:at+1]}, format[at+2:]
	case format[at] == '}' || at+1 == len(format):
		panic(badFormat("Single '" + format[at:at+1] + "' encountered in format string"))
	}
	field = Field{Literal: format[:at], IsPresent: true}
	rest = format[at+1:]
	end := fieldNameEnd(rest)
	field.Name, rest = rest[:end], rest[end:]
	if rest[0] == '!' {
		if rest == "!" {
			panic(badFormat("end of string while looking for conversion specifier"))
		}
		var size int
		field.Conversion, size = wtf8.Decode(rest[1:])
		if rest = rest[1+size:]; rest != "" && rest[0] != '}' && rest[0] != ':' {
			panic(badFormat("expected ':' after conversion specifier"))
		}
	}
	rest = strings.TrimPrefix(rest, ":")
	for i, depth := 0, 1; i < len(rest); i++ {
		switch rest[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				field.Spec = rest[:i]
				return field, rest[i+1:]
			}
		}
	}
	panic(badFormat("unmatched '{' in format spec"))
}

func fieldNameEnd(text string) int {
	isInBrackets := false
	for i := range len(text) {
		switch c := text[i]; {
		case isInBrackets || c == '[':
			isInBrackets = c != ']'
		case c == '{':
			panic(badFormat("unexpected '{' in field name"))
		case c == '}' || c == ':' || c == '!':
			return i
		}
	}
	panic(badFormat("expected '}' before end of string"))
}

// CutFieldName parts a field's name into its argument, and the attributes and items that follow.
func CutFieldName(name string) (head, path string) {
	for i := range len(name) {
		if name[i] == '.' || name[i] == '[' {
			return name[:i], name[i:]
		}
	}
	return name, ""
}

// FieldKey is an int for a part of a name that is all digits, and else a str.
func FieldKey(text string) o.Value {
	digits := formatspec.Scanner(text)
	if index := digits.Count(); index >= 0 && digits == "" {
		return o.Int(index)
	}
	return o.NewStr(text)
}

// FollowPath applies a path such as ".name[0]" to v.
func FollowPath(t *o.Thread, v o.Value, path string) o.Value {
	for path != "" {
		t.Tick()
		var name string
		opener := path[0]
		switch opener {
		case '.':
			name, path = CutFieldName(path[1:])
		case '[':
			var isClosed bool
			if name, path, isClosed = strings.Cut(path[1:], "]"); !isClosed {
				panic(badFormat("Missing ']' in format string"))
			}
		default:
			panic(badFormat("Only '.' or '[' may follow ']' in format field specifier"))
		}
		switch {
		case name == "":
			panic(badFormat("Empty attribute in format string"))
		case opener == '.':
			v = t.GetAttr(v, name)
		default:
			v = t.GetItem(v, FieldKey(name))
		}
	}
	return v
}

// formatter is one call of str.format, or of format_map if it has a mapping.
type formatter struct {
	positional, named []o.Value
	names             []string
	mapping           o.Value
	nextAutomatic     int
	isManual          bool
	places            o.NameIndex
}

func (f *formatter) argument(t *o.Thread, head string) o.Value {
	index := f.nextAutomatic
	if head == "" {
		if f.isManual {
			panic(badFormat("cannot switch from manual field specification to automatic field numbering"))
		}
		f.nextAutomatic++
	} else if key := FieldKey(head); o.AsInt(key) == nil {
		return f.keyword(t, key)
	} else if f.nextAutomatic > 0 {
		panic(badFormat("cannot switch from automatic field numbering to manual field specification"))
	} else {
		index, f.isManual = t.Index(key), true
	}
	if f.mapping != nil {
		panic(badFormat("Format string contains positional fields"))
	}
	if index >= len(f.positional) {
		panic(o.IndexError.Errorf("Replacement index %d out of range for positional args tuple", index))
	}
	return f.positional[index]
}

func (f *formatter) keyword(t *o.Thread, key o.Value) o.Value {
	if f.mapping != nil {
		return t.GetItem(f.mapping, key)
	}
	if place := f.places.Find(f.names, content(key)); place >= 0 {
		return f.named[place]
	}
	panic(o.KeyError.New(key))
}

// Convert applies !s, !r or !a. It returns nil for any other conversion.
func Convert(t *o.Thread, v o.Value, conversion rune) o.Value {
	switch conversion {
	case 's':
		return t.StrValue(v)
	case 'r':
		return o.NewStr(t.Repr(v))
	case 'a':
		return o.NewStr(t.ASCII(v))
	}
	return nil
}

func unknownConversion(conversion rune) *o.Exception {
	if conversion > ' ' && conversion < 0x7f {
		return o.ValueError.Errorf("Unknown conversion specifier %c", conversion)
	}
	return o.ValueError.Errorf(`Unknown conversion specifier \x%x`, conversion)
}

// formatLevels lets a spec hold fields, but not their specs in turn.
const formatLevels = 2

func (f *formatter) expand(t *o.Thread, format string, levels int) *o.Str {
	if levels == 0 {
		panic(badFormat("Max string recursion exceeded"))
	}
	out := t.NewBuilder()
	out.Grow(len(format) + 16)
	for format != "" {
		t.Tick()
		var field Field
		field, format = NextField(format)
		if out.Add(field.Literal); !field.IsPresent {
			continue
		}
		head, path := CutFieldName(field.Name)
		v := FollowPath(t, f.argument(t, head), path)
		if field.Conversion != 0 {
			if v = Convert(t, v, field.Conversion); v == nil {
				panic(unknownConversion(field.Conversion))
			}
		}
		spec := o.NewStr(field.Spec)
		if strings.Contains(field.Spec, "{") {
			spec = f.expand(t, field.Spec, levels-1)
		}
		out.Add(t.Format(v, spec))
	}
	return out.Str()
}

func formatStr(t *o.Thread, self o.Value, a []o.Value) o.Value {
	text := o.Text(a[0], "__format__() argument")
	if text == "" {
		return t.StrValue(self)
	}
	spec := formatspec.Parse(text, self, 's', '<')
	switch {
	case spec.Type != 's':
		panic(spec.UnknownType(self))
	case spec.Sign == ' ':
		panic(badFormat("Space not allowed in string format specifier"))
	case spec.Sign != 0:
		panic(badFormat("Sign not allowed in string format specifier"))
	case spec.HasNoNegativeZero:
		panic(badFormat("Negative zero coercion (z) not allowed in string format specifier"))
	case spec.IsAlternate:
		panic(badFormat("Alternate form (#) not allowed in string format specifier"))
	case spec.Align == '=':
		panic(badFormat("'=' alignment not allowed in string format specifier"))
	}
	return strKind.result(self, spec.Pad(t, strKind.truncate(content(self), spec.Precision)))
}

// truncate keeps at most count characters or bytes, or all if count is negative.
func (k kind) truncate(text string, count int) string {
	if count < 0 || count >= len(text) {
		return text
	}
	end := 0
	for ; count > 0 && end < len(text); count-- {
		_, size := k.first(text[end:])
		end += size
	}
	return text[:end]
}

func defineFormat(c *o.Class) {
	o.Method(c, "__format__(format_spec, /)", formatStr)
	o.VariadicMethod(c, "format", func(t *o.Thread, s *o.Str, args []o.Value, names []string) o.Value {
		count := len(args) - len(names)
		if count > 0 && s.String() == "{}" {
			return o.NewStr(t.Format(args[0], o.EmptyStr))
		}
		f := formatter{positional: args[:count], named: args[count:], names: names}
		return f.expand(t, s.String(), formatLevels)
	})
	o.Method(c, "format_map(mapping, /)", func(t *o.Thread, s *o.Str, a []o.Value) o.Value {
		f := formatter{mapping: a[0]}
		return f.expand(t, s.String(), formatLevels)
	})
}
