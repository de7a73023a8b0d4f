package decimal

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// condition is a set of the things that can happen in an operation, in the order that errors list them.
type condition uint16

const (
	invalidOperation condition = 1 << iota
	conversionSyntax
	divisionImpossible
	divisionUndefined
	invalidContext
	floatOperation
	divisionByZero
	overflow
	underflow
	subnormal
	inexact
	rounded
	clamped

	// kindsOfInvalid have no flags or traps of their own: they use those of invalidOperation.
	kindsOfInvalid = conversionSyntax | divisionImpossible | divisionUndefined | invalidContext
	allSignals     = (clamped<<1 - 1) &^ kindsOfInvalid
)

var (
	exceptionClass = o.NewClass("decimal.DecimalException", o.ArithmeticError)
	invalidClass   = o.NewClass("decimal.InvalidOperation", exceptionClass)
	subnormalClass = o.NewClass("decimal.Subnormal", exceptionClass)
	inexactClass   = o.NewClass("decimal.Inexact", exceptionClass)
	roundedClass   = o.NewClass("decimal.Rounded", exceptionClass)

	// conditionClasses has one class for each bit of a condition.
	conditionClasses = [...]*o.Class{
		invalidClass,
		o.NewClass("decimal.ConversionSyntax", invalidClass),
		o.NewClass("decimal.DivisionImpossible", invalidClass),
		o.NewClass("decimal.DivisionUndefined", invalidClass, o.ZeroDivisionError),
		o.NewClass("decimal.InvalidContext", invalidClass),
		o.NewClass("decimal.FloatOperation", exceptionClass, o.TypeError),
		o.NewClass("decimal.DivisionByZero", exceptionClass, o.ZeroDivisionError),
		o.NewClass("decimal.Overflow", inexactClass, roundedClass),
		o.NewClass("decimal.Underflow", inexactClass, roundedClass, subnormalClass),
		subnormalClass, inexactClass, roundedClass,
		o.NewClass("decimal.Clamped", exceptionClass),
	}

	signalDictClass = o.NewClass("abc.SignalDict").Final()
)

func (set condition) classes() (classes []*o.Class) {
	for bit, class := range conditionClasses {
		if set&(1<<bit) != 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

func (set condition) list() *o.List { return o.NewList(o.ValuesOf(set.classes())) }

// String lists signals as a context's repr does.
func (set condition) String() string {
	var names []string
	for _, signal := range []condition{clamped, invalidOperation, divisionByZero, inexact, floatOperation, overflow, rounded, subnormal, underflow} {
		if set&signal != 0 {
			names = append(names, signal.classes()[0].Name)
		}
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func signalOf(v o.Value) condition {
	for bit, class := range conditionClasses {
		if v == o.Value(class) && allSignals&(1<<bit) != 0 {
			return 1 << bit
		}
	}
	panic(o.KeyError.Errorf("valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n" +
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"))
}

// signalsOf reads a list of signals, or a mapping of them all.
func signalsOf(t *o.Thread, v o.Value) (set condition) {
	switch source := o.Unwrap(v).(type) {
	case *signalDict:
		return *source.set
	case *o.List:
		for _, item := range source.Items {
			set |= signalOf(item)
		}
	case *o.Dict:
		if source.Len() != len(allSignals.classes()) {
			panic(o.KeyError.Errorf("invalid signal dict"))
		}
		for key, isSet := range source.All() {
			if signal := signalOf(key); t.Truth(isSet) {
				set |= signal
			}
		}
	default:
		panic(o.TypeError.Errorf("argument must be a signal dict"))
	}
	return set
}

// signalDict is a live view of a context's flags or traps.
type signalDict struct{ set *condition }

func (*signalDict) Type() *o.Type { return signalDictClass.AsType() }

func (s *signalDict) copy(t *o.Thread) *o.Dict {
	dict := o.NewDict()
	for _, class := range allSignals.classes() {
		dict.Set(t, class, o.Bool(*s.set&signalOf(class) != 0))
	}
	return dict
}

func defineSignalDict(c *o.Class) {
	o.Method(c, "__getitem__(key, /)", func(_ *o.Thread, s *signalDict, a []o.Value) o.Value { return o.Bool(*s.set&signalOf(a[0]) != 0) })
	o.Method(c, "__setitem__(key, value, /)", func(t *o.Thread, s *signalDict, a []o.Value) o.Value {
		if signal := signalOf(a[0]); t.Truth(a[1]) {
			*s.set |= signal
		} else {
			*s.set &^= signal
		}
		return o.None
	})
	o.Method(c, "__repr__()", func(t *o.Thread, s *signalDict, _ []o.Value) o.Value {
		return o.NewStr(strings.ReplaceAll(t.Repr(s.copy(t)), ": ", ":"))
	})
	for _, name := range []string{"__len__", "__iter__", "__contains__", "keys", "values", "items", "get", "copy"} {
		o.VariadicMethod(c, name, func(t *o.Thread, s *signalDict, args []o.Value, names []string) o.Value {
			return t.Invoke(t.GetAttr(s.copy(t), name), nil, args, names)
		})
	}
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, s *signalDict, a []o.Value) o.Value { return t.Compare(o.Eq, s.copy(t), a[0]) })
}
