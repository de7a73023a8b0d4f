package io

import o "github.com/periscope/periscope/sandbox/internal/object"

func defineRawBase(c *o.Class) {
	for _, name := range []string{"readinto", "write"} {
		o.Method(c, name+"(b, /)", func(*o.Thread, o.Value, []o.Value) o.Value { panic(o.NotImplementedError.New()) })
	}
	o.Method(c, "read(size=-1, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if size := t.Index(a[0]); size >= 0 {
			return readRaw(t, self, size)
		}
		return t.CallMethod(self, "readall")
	})
	o.Method(c, "readall()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		for out := t.NewBuilder(); ; t.Tick() {
			piece := t.CallMethod(self, "read", o.Int(chunkSize))
			if o.IsNone(piece) && out.Len() == 0 {
				return o.None
			} else if !t.Truth(piece) {
				return o.Bytes(out.String())
			}
			out.Add(o.BytesLike(piece))
		}
	})
}

func defineBufferedBase(c *o.Class) {
	refuse(c, "read", "read1", "write", "detach")
	for _, suffix := range []string{"", "1"} {
		o.Method(c, "readinto"+suffix+"(buffer, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return readInto(a[0], "readinto"+suffix, func(size int) string { return o.BytesLike(t.CallMethod(self, "read"+suffix, o.Int(size))) })
		})
	}
}

// readInto fills the start of target with what read gives.
func readInto(target o.Value, method string, read func(size int) string) o.Value {
	what := method + "() argument"
	content := read(len(o.WritableBytes(target, what)))
	return o.Int(copy(o.WritableBytes(target, what), content))
}

// readLine is the readline of a stream that has only read.
func readLine(t *o.Thread, self o.Value, a []o.Value) o.Value {
	limit, out := sizeArgument(t, a[0]), t.NewBuilder()
	for limit < 0 || out.Len() < limit {
		t.Tick()
		piece := t.CallMethod(self, "read", o.Int(1))
		content, ok := o.As[o.Bytes](piece)
		if !ok {
			panic(o.OSError.Errorf("read() should have returned a bytes object, not '%s'", o.TypeName(piece)))
		}
		if out.Add(string(content)); content == "" || content[len(content)-1] == '\n' {
			break
		}
	}
	return o.Bytes(out.String())
}
