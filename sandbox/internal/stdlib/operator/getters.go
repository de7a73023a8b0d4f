package operator

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

var (
	itemGetterClass   = o.NewClass("operator.itemgetter").Final()
	attrGetterClass   = o.NewClass("operator.attrgetter").Final()
	methodCallerClass = o.NewClass("operator.methodcaller").Final()
)

// getter is an instance of any of the three classes, with the arguments that made it.
type getter struct {
	class    *o.Class
	args     *o.Tuple
	keywords *o.Dict
	get      func(t *o.Thread, v o.Value) o.Value
}

func (g *getter) Type() *o.Type { return g.class.AsType() }

func init() {
	itemGetterClass.Define(func(c *o.Class) {
		defineSelector(c, func(key o.Value) selector {
			return func(t *o.Thread, v o.Value) o.Value { return t.GetItem(v, key) }
		})
	})
	attrGetterClass.Define(func(c *o.Class) { defineSelector(c, attributeSelector) })
	methodCallerClass.Define(func(c *o.Class) {
		defineGetter(c)
		o.Constructor(c, "methodcaller(*args, **kwargs)", newMethodCaller)
	})
}

type selector = func(t *o.Thread, v o.Value) o.Value

func attributeSelector(name o.Value) selector {
	dotted, ok := o.As[*o.Str](name)
	if !ok {
		panic(o.TypeError.Errorf("attribute name must be a string"))
	}
	return func(t *o.Thread, v o.Value) o.Value {
		for part := range strings.SplitSeq(dotted.String(), ".") {
			t.Tick()
			v = t.GetAttr(v, part)
		}
		return v
	}
}

// defineSelector defines a getter of one thing, or of a tuple of several.
func defineSelector(c *o.Class, selectorFor func(key o.Value) selector) {
	defineGetter(c)
	o.Constructor(c, c.Name+"(*keys)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		keys := a[0].(*o.Tuple)
		if len(keys.Items) == 0 {
			panic(o.TypeError.Errorf("%s expected 1 argument, got 0", c.Name))
		}
		selectors := make([]selector, len(keys.Items))
		for i, key := range keys.Items {
			selectors[i] = selectorFor(key)
		}
		if len(selectors) == 1 {
			return &getter{c, keys, o.NewDict(), selectors[0]}
		}
		return &getter{c, keys, o.NewDict(), func(t *o.Thread, v o.Value) o.Value {
			selected := o.MakeTuple(len(selectors))
			for i, get := range selectors {
				selected.Items[i] = get(t, v)
			}
			return selected
		}}
	})
}

func newMethodCaller(_ *o.Thread, c *o.Class, a []o.Value) o.Value {
	args, keywords := a[0].(*o.Tuple), a[1].(*o.Dict)
	if len(args.Items) == 0 {
		panic(o.TypeError.Errorf("methodcaller needs at least one argument, the method name"))
	}
	name, ok := o.As[*o.Str](args.Items[0])
	if !ok {
		panic(o.TypeError.Errorf("method name must be a string"))
	}
	return &getter{c, args, keywords, func(t *o.Thread, v o.Value) o.Value {
		return t.CallWith(t.GetAttr(v, name.String()), args.Items[1:], keywords)
	}}
}

func defineGetter(c *o.Class) {
	o.VariadicMethod(c, "__call__", func(t *o.Thread, g *getter, args []o.Value, names []string) o.Value {
		if len(names) > 0 {
			panic(o.TypeError.Errorf("%s() takes no keyword arguments", c.Name))
		}
		if len(args) != 1 {
			panic(o.TypeError.Errorf("%s expected 1 argument, got %d", c.Name, len(args)))
		}
		return g.get(t, args[0])
	})
	o.Method(c, "__repr__()", func(t *o.Thread, g *getter, _ []o.Value) o.Value {
		return t.ReprOnce(g, c.FullName()+"(...)", func() string {
			closing := t.NewBuilder()
			for name, value := range g.keywords.All() {
				closing.Add(", " + t.Str(name) + "=" + t.Repr(value))
			}
			return containers.ReprItems(t, c.FullName()+"(", g.args, closing.String()+")")
		})
	})
	o.Method(c, "__getnewargs_ex__()", func(_ *o.Thread, g *getter, _ []o.Value) o.Value { return o.NewTuple(g.args, g.keywords.Copy()) })
}
