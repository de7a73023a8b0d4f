package sqlite

import (
	"unicode/utf8"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

// plain returns None, an Int, a Float, a *Str that is UTF-8, or Bytes; or nil if SQLite has no such type.
func plain(t *o.Thread, v o.Value) o.Value {
	switch v := o.Unwrap(v).(type) {
	case o.Int, o.Float:
		return v
	case o.Bool:
		return o.Int(v.Int())
	case *o.BigInt:
		panic(o.OverflowError.Errorf("Python int too large to convert to SQLite INTEGER"))
	case *o.Str:
		codec.Encode(t, v.String(), "utf-8", "strict")
		return v
	}
	if data, ok := o.AsBytes(v); ok {
		return o.Bytes(data)
	} else if v == o.None {
		return v
	}
	return nil
}

// arguments returns a statement's parameters as plain values, in order.
func (c *connection) arguments(t *o.Thread, s *statement, given o.Value) []o.Value {
	values := make([]o.Value, s.BindCount())
	switch class := o.ClassOf(given); {
	case class.IsSubclass(o.DictClass):
		for i := range values {
			name := s.BindName(i + 1)
			if name == "" {
				panic(misuse(t, "Binding %d has no name, but you supplied a dictionary (which has only names).", i+1))
			}
			if t.Catch(o.LookupError, func() { values[i] = t.GetItem(given, o.NewStr(name[1:])) }) != nil {
				panic(misuse(t, "You did not supply a value for binding parameter :%s.", name[1:]))
			}
		}
	case class.Lookup("__getitem__") == nil:
		panic(misuse(t, "parameters are of unsupported type"))
	case t.Len(given) != len(values):
		panic(misuse(t, "Incorrect number of bindings supplied. The current statement uses %d, and there are %d supplied.", len(values), t.Len(given)))
	default:
		for i := range values {
			values[i] = t.GetItem(given, o.Int(i))
		}
	}
	for i, v := range values {
		if c.needsAdapting(t, v) {
			v = t.Call(c.adapt, v)
		}
		if values[i] = plain(t, v); values[i] == nil {
			panic(misuse(t, "Error binding parameter %d: type '%s' is not supported", i+1, o.TypeName(v)))
		}
		if s.word == "attach" {
			c.database.checkName(values[i])
		}
	}
	return values
}

func (c *connection) needsAdapting(t *o.Thread, v o.Value) bool {
	switch v.(type) {
	case o.Int, o.Float, *o.Str, o.Bytes:
		return c.adapted.Contains(t, o.ClassOf(v))
	}
	return v != o.None || c.adapted.Contains(t, o.NoneClass)
}

func (s *statement) bind(values []o.Value) (err error) {
	for i := 0; i < len(values) && err == nil; i++ {
		switch v := values[i].(type) {
		case o.Int:
			err = s.BindInt64(i+1, int64(v))
		case o.Float:
			err = s.BindFloat(i+1, float64(v))
		case *o.Str:
			err = s.BindText(i+1, v.String())
		case o.Bytes:
			if err = s.BindZeroBlob(i+1, 0); v != "" {
				err = s.BindBlob(i+1, o.BytesOf(string(v), 0))
			}
		default:
			err = s.BindNull(i + 1)
		}
	}
	return err
}

func setResult(ctx sqlite3.Context, result o.Value) {
	switch v := result.(type) {
	case o.Int:
		ctx.ResultInt64(int64(v))
	case o.Float:
		ctx.ResultFloat(float64(v))
	case *o.Str:
		ctx.ResultText(v.String())
	case o.Bytes:
		if ctx.ResultZeroBlob(0); v != "" {
			ctx.ResultBlob(o.BytesOf(string(v), 0))
		}
	default:
		ctx.ResultNull()
	}
}

// rawText is text that is not UTF-8, or that a factory is to decode.
type rawText struct{ o.Bytes }

// fromSQL copies a value out of SQLite. It raises nothing.
func fromSQL(v sqlite3.Value, decodes bool) o.Value {
	switch v.Type() {
	case sqlite3.INTEGER:
		return o.Int(v.Int64())
	case sqlite3.FLOAT:
		return o.Float(v.Float())
	case sqlite3.BLOB:
		return o.Bytes(v.RawBlob())
	case sqlite3.TEXT:
		if text := v.RawText(); decodes && utf8.Valid(text) {
			return o.NewStr(string(text))
		}
		return rawText{o.Bytes(v.RawText())}
	}
	return o.None
}
