package dataclasses

import o "github.com/periscope/periscope/sandbox/internal/object"

// converter is asdict or astuple.
type converter struct {
	t *o.Thread
	// factory is nil for dict or tuple.
	factory  o.Value
	isToDict bool
}

func (c converter) convert(v o.Value) o.Value {
	switch v.(type) {
	case *o.Str, o.Int, o.Float, o.Bool, o.Bytes:
		return v
	}
	if v == o.None {
		return v
	}
	t := c.t
	t.Enter("")
	switch {
	case isInstance(v):
		v = c.instance(v)
	case o.IsInstance(v, o.DictClass):
		v = c.mapping(v)
	case o.IsInstance(v, o.ListClass) || o.IsInstance(v, o.TupleClass):
		v = c.sequence(v)
	default:
		v = t.CallMethod(t.Env.Import("copy"), "deepcopy", v)
	}
	t.Leave()
	return v
}

func (c converter) instance(v o.Value) o.Value {
	t, fields := c.t, fieldsOf(c.t, v)
	if c.isToDict && c.factory == nil {
		result := o.NewDictSized(len(fields))
		for _, f := range fields {
			result.Set(t, f.name, c.convert(f.of(t, v)))
		}
		return result
	}
	items := make([]o.Value, len(fields))
	for i, f := range fields {
		if items[i] = c.convert(f.of(t, v)); c.isToDict {
			items[i] = o.NewTuple(f.name, items[i])
		}
	}
	if c.factory == nil {
		return o.TupleOf(items)
	}
	return t.Call(c.factory, o.NewList(items))
}

func (c converter) mapping(v o.Value) o.Value {
	t, class, pairs := c.t, o.ClassOf(v), o.NewList(nil)
	for item := range t.Each(t.CallMethod(v, "items")) {
		pair := t.Unpack(item, 2)
		pairs.Append(t, o.NewTuple(c.convert(pair[0]), c.convert(pair[1])))
	}
	if class.Lookup("default_factory") != nil {
		return t.Call(class, t.GetAttr(v, "default_factory"), pairs)
	}
	return t.Call(class, pairs)
}

func (c converter) sequence(v o.Value) o.Value {
	t, class := c.t, o.ClassOf(v)
	items := t.Collect(v)
	for i, item := range items {
		t.Tick()
		items[i] = c.convert(item)
	}
	switch {
	case class == o.ListClass:
		return o.NewList(items)
	case class.IsSubclass(o.TupleClass) && class.Lookup("_fields") != nil:
		return t.Call(class, items...)
	}
	return t.Call(class, o.NewList(items))
}
