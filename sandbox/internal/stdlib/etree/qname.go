package etree

import o "github.com/periscope/periscope/sandbox/internal/object"

var qnameClass = o.NewClass(moduleName + ".QName").Plain().WithDict()

func init() { qnameClass.Define(defineQName) }

// plainName returns a QName's text, and anything else as it is.
func plainName(t *o.Thread, v o.Value) o.Value {
	if o.IsInstance(v, qnameClass) {
		return t.GetAttr(v, "text")
	}
	return v
}

func defineQName(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(text_or_uri, tag=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if t.Truth(a[1]) {
			a[0] = o.NewStr("{" + t.Str(a[0]) + "}" + t.Str(a[1]))
		}
		t.SetAttr(self, "text", a[0])
		return o.None
	})
	// The text can be a QName, even this one.
	withText := func(t *o.Thread, self o.Value, use func(text o.Value) o.Value) o.Value {
		t.Enter("")
		result := use(plainName(t, self))
		t.Leave()
		return result
	}
	o.Method(c, "def __str__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return plainName(t, self) })
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return withText(t, self, func(text o.Value) o.Value { return o.NewStr("<" + o.ClassOf(self).Name + " " + t.Repr(text) + ">") })
	})
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, self, other o.Value) o.Value {
		return withText(t, self, func(text o.Value) o.Value { return t.Compare(op, text, plainName(t, other)) })
	})
	o.Method(c, "def __hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return withText(t, self, func(text o.Value) o.Value { return o.Int(t.Hash(text)) })
	})
}
