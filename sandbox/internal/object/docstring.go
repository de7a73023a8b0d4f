package object

import (
	"cmp"

	"github.com/periscope/periscope/sandbox/internal/summary"
)

// doc is a native function's __doc__. One that was made for a heap class has none, like a function without a docstring.
func (b *Builtin) doc() string {
	switch {
	case b.Doc != "":
		return b.Doc
	case b.owner != nil:
		return cmp.Or(summary.Of(b.owner.FullName()+"."+b.Name), summary.Of("."+b.Name), "The "+b.Name+" method of "+b.owner.Name+" objects.")
	case b.Module == "builtins":
		return cmp.Or(summary.Of(b.Name), "The builtin function "+b.Name+".")
	case b.Module != "":
		return cmp.Or(summary.Of(b.Module+"."+b.Name), "The "+b.Name+" function of the "+b.Module+" module.")
	}
	return ""
}

// doc is the __doc__ of a class that doesn't set one.
func (c *Class) doc() Value {
	switch line := summary.Of(c.FullName()); {
	case c.isHeap:
		return None
	case line != "":
		return NewStr(line)
	case c.Bases[0] != ObjectClass:
		return NewStr(c.Name + ", a kind of " + c.Bases[0].Name + ".")
	}
	return NewStr("The class of " + c.FullName() + " objects.")
}

// classDoc is object.__doc__: it gives an instance its class's line, which is only looked for then.
type classDoc struct{}

var classDocClass = NewClass("class_docstring").Final()

func init() { classDocClass.Define(defineGet) }

func (classDoc) Type() *Type { return classDocClass.AsType() }

func (classDoc) get(_ *Thread, _ Value, owner *Class) Value { return owner.doc() }
