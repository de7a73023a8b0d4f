package object

// Packed is a native object that keeps some of its own attributes outside its dict, to save memory.
// Its class must define a __dict__ that moves them there.
type Packed interface {
	Value
	// PackedAttr returns one of those attributes, or nil.
	PackedAttr(name string) Value
	// SetPackedAttr reports false if the dict is to take the change. value is nil for del.
	SetPackedAttr(name string, value Value) bool
	// ClassPlace returns where the object keeps its class, for an assignment to __class__.
	ClassPlace() **Class
}

func packedAttr(v Value, name string) Value {
	if packed, ok := v.(Packed); ok {
		return packed.PackedAttr(name)
	}
	return nil
}

func setPackedAttr(v Value, name string, value Value) bool {
	packed, ok := v.(Packed)
	return ok && packed.SetPackedAttr(name, value)
}

// OwnAttr returns what the __dict__ holds under a name, or nil. It makes no dict.
func (a *Attributes) OwnAttr(name string) Value {
	if a.dict == nil {
		return nil
	}
	return a.dict.GetString(name)
}

// SetDict replaces the __dict__.
func (a *Attributes) SetDict(dict *Dict) { a.dict = dict }
