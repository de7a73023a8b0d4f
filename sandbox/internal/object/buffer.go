package object

// Buffer is a native value that lends its bytes: a bytearray, an array or a memoryview.
type Buffer interface {
	Value
	// Memory returns the bytes in order. They may be changed in place if isWritable, and are good until Python runs.
	Memory() (data []byte, isWritable bool)
}

// Memory implements Buffer.
func (b *ByteArray) Memory() ([]byte, bool) { return b.Data, true }

// WritableBytes reads an argument that is filled in place, as readinto's is. what starts the error's message.
func WritableBytes(v Value, what string) []byte {
	if buffer, ok := As[Buffer](v); ok {
		if data, isWritable := buffer.Memory(); isWritable {
			return data
		}
	}
	panic(TypeError.Errorf("%s must be read-write bytes-like object, not %s", what, TypeName(v)))
}
