package decimal

import (
	"fmt"
	"strings"
	"sync"

	"github.com/cockroachdb/apd/v3"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	contextClass = o.NewClass("decimal.Context")
	managerClass = o.NewClass("decimal.ContextManager").Final()
)

// maxExponent is MAX_EMAX, and MAX_PREC too.
const maxExponent = 999_999_999_999_999_999

type settings struct {
	precision, emin, emax, capitals, clamp int
	rounding                               apd.Rounder
}

func (s *settings) tiny() int { return s.emin - s.precision + 1 }

func (s *settings) top() int { return s.emax - s.precision + 1 }

func (s *settings) largestExponent() int {
	if s.clamp == 1 {
		return s.top()
	}
	return s.emax
}

type context struct {
	settings
	flags, traps condition
}

func (*context) Type() *o.Type { return contextClass.AsType() }

func newContext(precision int, rounding apd.Rounder, traps condition) *context {
	return &context{settings: settings{precision: precision, rounding: rounding, emin: -999999, emax: 999999, capitals: 1}, traps: traps}
}

const defaultTraps = invalidOperation | divisionByZero | overflow

func (x *context) copy() *context {
	copied := *x
	return &copied
}

func (x *context) begin(t *o.Thread) *calculation { return &calculation{settings: x.settings, t: t} }

// signal raises the flags of what an operation met, and the exception of any that is trapped.
func (x *context) signal(met condition) {
	signals := met & allSignals
	if met&kindsOfInvalid != 0 {
		signals |= invalidOperation
	}
	x.flags |= signals
	trapped := signals & x.traps
	if trapped == 0 {
		return
	}
	causes := met & trapped
	if trapped&invalidOperation != 0 {
		causes |= met & kindsOfInvalid
	}
	panic(trapped.classes()[0].New(causes.list()))
}

func (x *context) run(t *o.Thread, operation func(c *calculation) o.Value) o.Value {
	c := x.begin(t)
	result := operation(c)
	x.signal(c.met)
	return result
}

// state is an interpreter's own part of the module.
type state struct {
	// current is what variables, the context variables last looked in, hold under contextClass.
	current, variables        o.Value
	template, basic, extended *context
}

func stateOf(t *o.Thread) *state {
	s := o.State[state](t)
	if s.template == nil {
		s.template = newContext(28, apd.RoundHalfEven, defaultTraps)
		s.basic = newContext(9, apd.RoundHalfUp, defaultTraps|underflow|clamped)
		s.extended = newContext(9, apd.RoundHalfEven, 0)
	}
	return s
}

// setCurrent sets the context of the running thread or task, which may be an instance of a subclass.
func setCurrent(t *o.Thread, current o.Value) {
	variables := o.NewDict()
	variables.Update(t, o.OrNone(t.Context().Value))
	variables.Set(t, contextClass, current)
	t.Context().Value = variables
	s := stateOf(t)
	s.current, s.variables = current, variables
}

func currentValue(t *o.Thread) o.Value {
	s := stateOf(t)
	if values := t.Context().Value; s.variables != values {
		s.current, s.variables = nil, values
		if variables, ok := values.(*o.Dict); ok {
			s.current = variables.Get(t, contextClass)
		}
	}
	if s.current == nil {
		setCurrent(t, s.template.copy())
	}
	return s.current
}

// contextOf reads an optional argument.
func contextOf(t *o.Thread, v o.Value) *context {
	if o.IsNone(v) {
		v = currentValue(t)
	}
	x, ok := o.As[*context](v)
	if !ok {
		panic(o.TypeError.Errorf("optional argument must be a context"))
	}
	return x
}

func current(t *o.Thread) *context { return contextOf(t, o.None) }

var roundings = [...]apd.Rounder{
	apd.RoundCeiling, apd.RoundFloor, apd.RoundUp, apd.RoundDown, apd.RoundHalfUp, apd.RoundHalfDown, apd.RoundHalfEven, apd.Round05Up,
}

func roundingName(rounding apd.Rounder) string { return "ROUND_" + strings.ToUpper(string(rounding)) }

var roundingsByName = sync.OnceValue(func() map[string]apd.Rounder {
	byName := map[string]apd.Rounder{}
	for _, rounding := range roundings {
		byName[roundingName(rounding)] = rounding
	}
	return byName
})

func roundingOf(v o.Value) apd.Rounder {
	if name, ok := o.As[*o.Str](v); ok {
		if rounding, ok := roundingsByName()[name.String()]; ok {
			return rounding
		}
	}
	panic(o.TypeError.Errorf("valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n" +
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"))
}

// contextAttributes is the order of the parameters of Context and localcontext.
var contextAttributes = [...]string{"prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps"}

func contextParameters() string { return strings.Join(contextAttributes[:], "=None, ") + "=None" }

func (x *context) configure(t *o.Thread, arguments []o.Value) *context {
	for i, name := range contextAttributes {
		if arguments[i] != o.None {
			t.SetAttr(x, name, arguments[i])
		}
	}
	return x
}

func defineAttribute(c *o.Class, name string, get func(x *context) o.Value, set func(t *o.Thread, x *context, v o.Value)) {
	o.Property(c, name, func(_ *o.Thread, x *context) o.Value { return get(x) }, func(t *o.Thread, x *context, v o.Value) {
		if v == nil {
			panic(o.AttributeError.Errorf("context attributes cannot be deleted"))
		}
		set(t, x, v)
	})
}

func defineContextAttributes(c *o.Class) {
	number := func(name string, field func(x *context) *int, least, most int, complaint string) {
		defineAttribute(c, name, func(x *context) o.Value { return o.Int(*field(x)) }, func(t *o.Thread, x *context, v o.Value) {
			if o.AsInt(v) == nil {
				panic(o.TypeError.Errorf("an integer is required"))
			}
			if n := t.Index(v); n < least || n > most {
				panic(o.ValueError.Errorf(complaint, name))
			}
			*field(x) = t.Index(v)
		})
	}
	number("prec", func(x *context) *int { return &x.precision }, 1, maxExponent, "valid range for %s is [1, MAX_PREC]")
	number("Emin", func(x *context) *int { return &x.emin }, -maxExponent, 0, "valid range for %s is [MIN_EMIN, 0]")
	number("Emax", func(x *context) *int { return &x.emax }, 0, maxExponent, "valid range for %s is [0, MAX_EMAX]")
	number("capitals", func(x *context) *int { return &x.capitals }, 0, 1, "valid values for %s are 0 or 1")
	number("clamp", func(x *context) *int { return &x.clamp }, 0, 1, "valid values for %s are 0 or 1")
	defineAttribute(c, "rounding", func(x *context) o.Value { return o.NewStr(roundingName(x.rounding)) },
		func(_ *o.Thread, x *context, v o.Value) { x.rounding = roundingOf(v) })
	signals := func(name string, field func(x *context) *condition) {
		defineAttribute(c, name, func(x *context) o.Value { return &signalDict{field(x)} },
			func(t *o.Thread, x *context, v o.Value) { *field(x) = signalsOf(t, v) })
		o.Method(c, "clear_"+name+"()", func(_ *o.Thread, x *context, _ []o.Value) o.Value {
			*field(x) = 0
			return o.None
		})
	}
	signals("flags", func(x *context) *condition { return &x.flags })
	signals("traps", func(x *context) *condition { return &x.traps })
}

func defineContext(c *o.Class) {
	o.VariadicConstructor(c, func(t *o.Thread, _ *o.Class, _ []o.Value, _ []string) o.Value { return stateOf(t).template.copy() })
	o.Method(c, "__init__("+contextParameters()+")", func(t *o.Thread, x *context, a []o.Value) o.Value {
		x.configure(t, a)
		return o.None
	})
	defineContextAttributes(c)
	defineContextOperations(c)
	o.Method(c, "__repr__()", func(_ *o.Thread, x *context, _ []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=%s, traps=%s)",
			x.precision, roundingName(x.rounding), x.emin, x.emax, x.capitals, x.clamp, x.flags, x.traps))
	})
	for _, signature := range []string{"copy()", "__copy__()", "__deepcopy__(memo, /)"} {
		o.Method(c, signature, func(_ *o.Thread, x *context, _ []o.Value) o.Value { return x.copy() })
	}
	o.Method(c, "__reduce__()", func(_ *o.Thread, x *context, _ []o.Value) o.Value {
		return o.NewTuple(c, o.NewTuple(o.Int(x.precision), o.NewStr(roundingName(x.rounding)), o.Int(x.emin), o.Int(x.emax),
			o.Int(x.capitals), o.Int(x.clamp), x.flags.list(), x.traps.list()))
	})
	o.Method(c, "Etiny()", func(_ *o.Thread, x *context, _ []o.Value) o.Value { return o.Int(x.tiny()) })
	o.Method(c, "Etop()", func(_ *o.Thread, x *context, _ []o.Value) o.Value { return o.Int(x.top()) })
	o.Method(c, "create_decimal(num='0', /)", func(t *o.Thread, x *context, a []o.Value) o.Value {
		return x.run(t, func(c *calculation) o.Value { return c.fit(c.convert(a[0], false)) })
	})
	o.Method(c, "create_decimal_from_float(f, /)", func(t *o.Thread, x *context, a []o.Value) o.Value {
		return x.run(t, func(c *calculation) o.Value { return c.fit(fromNumber(t, a[0])) })
	})
}

// manager is what localcontext returns.
type manager struct{ local, outer o.Value }

func (*manager) Type() *o.Type { return managerClass.AsType() }

func defineManager(c *o.Class) {
	o.Method(c, "__enter__()", func(t *o.Thread, m *manager, _ []o.Value) o.Value {
		setCurrent(t, m.local)
		return m.local
	})
	o.Method(c, "__exit__(*args)", func(t *o.Thread, m *manager, _ []o.Value) o.Value {
		setCurrent(t, m.outer)
		return o.None
	})
}

func addContexts(t *o.Thread, m *o.Module) {
	s := stateOf(t)
	m.Set("DefaultContext", s.template)
	m.Set("BasicContext", s.basic)
	m.Set("ExtendedContext", s.extended)
	m.Func("getcontext()", func(t *o.Thread, _ []o.Value) o.Value { return currentValue(t) })
	m.Func("setcontext(context, /)", func(_ *o.Thread, a []o.Value) o.Value {
		switch x, ok := o.As[*context](a[0]); {
		case !ok:
			panic(o.TypeError.Errorf("argument must be a context"))
		case x == s.template || x == s.basic || x == s.extended:
			setCurrent(t, &context{settings: x.settings, traps: x.traps})
		default:
			setCurrent(t, a[0])
		}
		return o.None
	})
	m.Func("localcontext(ctx=None, "+contextParameters()+")", func(t *o.Thread, a []o.Value) o.Value {
		return &manager{local: contextOf(t, a[0]).copy().configure(t, a[1:]), outer: currentValue(t)}
	})
}
