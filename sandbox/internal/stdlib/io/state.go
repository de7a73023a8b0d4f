package io

import o "github.com/periscope/periscope/sandbox/internal/object"

// defineState lets a stream be copied and pickled. Its state is its content, a StringIO's newline, its position and its __dict__.
func defineState(c *o.Class, isText bool) {
	o.Method(c, "__getnewargs__()", func(*o.Thread, *stream, []o.Value) o.Value { return o.EmptyTuple })
	o.Method(c, "__getstate__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		s := o.Unwrap(self).(*stream)
		s.checkOpen()
		state := []o.Value{s.value(string(s.data))}
		if s.isNormalizing {
			state = append(state, o.None)
		} else if isText {
			state = append(state, o.NewStr(s.ending))
		}
		return o.TupleOf(append(state, o.Int(s.position), o.AttributesOf(self).Dict().Copy()))
	})
	o.Method(c, "__setstate__(state, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		s, state := o.Unwrap(self).(*stream), t.Unpack(a[0], 3+int(o.Bool(isText).Int()))
		content, position, attributes := state[0], state[len(state)-2], state[len(state)-1]
		initialize := c.Lookup("__init__")
		if t.Call(initialize, s, content); isText {
			// The content's line endings were translated when it was first written.
			written, newline := s.buffer, state[1]
			t.Call(initialize, s, o.EmptyStr, newline)
			s.buffer = written
		}
		if t.Call(c.Lookup("seek"), s, position); attributes != o.None {
			o.AttributesOf(self).Dict().Update(t, attributes)
		}
		return o.None
	})
}
