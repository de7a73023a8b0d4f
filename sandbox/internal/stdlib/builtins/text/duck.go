package text

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Receiver reads a str for a function that CPython writes in Python, where anything else fails
// on the first method that the function calls.
func Receiver(t *o.Thread, v o.Value, method string) string {
	if s, ok := o.As[*o.Str](v); ok {
		return s.String()
	}
	t.GetAttr(v, method)
	return Subject(v)
}

// Subject is Receiver for a function that starts by matching a pattern.
func Subject(v o.Value) string {
	if s, ok := o.As[*o.Str](v); ok {
		return s.String()
	}
	if _, isBinary := byteArrayKind.operand(v); isBinary {
		panic(o.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
	}
	panic(o.TypeError.Errorf("expected string or bytes-like object, got '%s'", o.TypeName(v)))
}

// RefuseOverrides raises if an object replaces private members that the native class would ignore.
func RefuseOverrides(t *o.Thread, v o.Value, names ...string) {
	for _, name := range names {
		if t.GenericAttr(v, name) != nil {
			panic(o.Unsupported("overriding " + o.TypeName(v) + "." + name))
		}
	}
}
