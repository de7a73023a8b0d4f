package datetime

import o "github.com/periscope/periscope/sandbox/internal/object"

// A pickle holds the fields of a date, a time or a datetime as big-endian bytes, which the class takes as its first
// argument. The top bit of the month, or of a time's hour, is the fold.

const foldBit = 0x80

// packing gives the size in bytes of each field and of all, and the byte that has the fold, or -1.
type packing struct {
	sizes          []int
	length, foldAt int
}

func (p packing) pack(t *o.Thread, v constructible) *o.Tuple {
	fields, fold := v.arguments()
	var data []byte
	for i, size := range p.sizes {
		for place := size - 1; place >= 0; place-- {
			data = append(data, byte(t.Index(fields[i])>>(8*place)))
		}
	}
	if fold == 1 {
		data[p.foldAt] |= foldBit
	}
	if zone := fields[len(p.sizes):]; len(zone) > 0 && zone[0] != o.None {
		return o.NewTuple(o.Bytes(data), zone[0])
	}
	return o.NewTuple(o.Bytes(data))
}

// unpack returns the arguments that the class's signature would have bound.
func (p packing) unpack(data []byte, zone o.Value) (fields []o.Value) {
	fold := o.Int(0)
	if p.foldAt >= 0 {
		fold, data[p.foldAt] = o.Int(data[p.foldAt]/foldBit), data[p.foldAt]&^foldBit
	}
	for _, size := range p.sizes {
		field := 0
		for _, c := range data[:size] {
			field = field<<8 | int(c)
		}
		fields, data = append(fields, o.Int(field)), data[size:]
	}
	if zone == o.Int(0) {
		zone = o.None // It stands in the place of a time's minute.
	}
	return append(fields, o.OrNone(zone), fold)
}

// defineCreation defines how a class is called, with its fields or packed, and how it is reduced.
func defineCreation(c *o.Class, signature string, p packing, build func(*o.Thread, []o.Value) constructible) {
	o.Constructor(c, signature, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if packed, ok := a[0].(o.Bytes); ok && len(packed) == p.length {
			return build(t, p.unpack([]byte(packed), a[1]))
		}
		return build(t, a)
	})
	selfMethod(c, "__reduce__()", func(t *o.Thread, self o.Value, native constructible, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), p.pack(t, native))
	})
}
