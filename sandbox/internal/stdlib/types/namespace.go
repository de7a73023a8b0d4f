package types

import o "github.com/periscope/periscope/sandbox/internal/object"

// NamespaceClass is SimpleNamespace. Its instances are Instances.
var NamespaceClass = o.NewClass("types.SimpleNamespace").Plain().WithDict()

func attributesOf(namespace o.Value) *o.Dict {
	attributes := o.AttributesOf(namespace)
	if attributes == nil {
		panic(o.Unsupported("a class that is itself a SimpleNamespace"))
	}
	return attributes.Dict()
}

func init() { NamespaceClass.Define(defineNamespace) }

func defineNamespace(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "__init__(*args, **kwargs)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		given := o.NewDict()
		if count := t.Len(a[0]); count > 1 {
			panic(o.TypeError.Errorf("%s expected at most 1 argument, got %d", o.ClassOf(self).Name, count))
		}
		for source := range t.Each(a[0]) {
			given.Update(t, source)
		}
		if len(given.StringKeys()) != given.Len() {
			panic(o.TypeError.Errorf("keywords must be strings"))
		}
		attributesOf(self).Update(t, given)
		attributesOf(self).Update(t, a[1])
		return o.None
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		name := o.ClassOf(self).Name
		if o.ClassOf(self) == c {
			name = "namespace"
		}
		return t.ReprOnce(self, name+"(...)", func() string { return name + "(" + showAttributes(t, attributesOf(self)) + ")" })
	})
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], c) {
			return o.NotImplemented
		}
		return t.Compare(o.Eq, attributesOf(self), attributesOf(a[0]))
	})
	o.Method(c, "__reduce__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.EmptyTuple, attributesOf(self))
	})
	o.Method(c, "__replace__(**changes)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		result := t.Call(o.ClassOf(self))
		t.CallMethod(t.GetAttr(result, "__dict__"), "update", attributesOf(self))
		t.CallMethod(t.GetAttr(result, "__dict__"), "update", a[0])
		return result
	})
}

func showAttributes(t *o.Thread, attributes *o.Dict) string {
	text := t.NewBuilder()
	for _, name := range attributes.StringKeys() {
		if value := attributes.GetString(name); value != nil && name != "" {
			if text.Len() > 0 {
				text.Add(", ")
			}
			text.Add(name + "=")
			text.Add(t.Repr(value))
		}
	}
	return text.String()
}
