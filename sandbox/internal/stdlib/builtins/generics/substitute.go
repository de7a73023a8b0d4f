package generics

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// ParameterKind tells the three kinds of type parameter apart.
type ParameterKind uint8

// The kinds: a TypeVar stands for one type, a TypeVarTuple for any number, a ParamSpec for a list of them.
const (
	OneType ParameterKind = iota
	ManyTypes
	TypeList
)

// Parameter is a type parameter, from package typing.
type Parameter interface {
	o.Value
	Kind() ParameterKind
	// Default returns nil if there is none.
	Default(t *o.Thread) o.Value
	// Accept checks an argument, and returns the form in which it is kept.
	Accept(t *o.Thread, argument o.Value) o.Value
}

// Unpacking is an alias of package typing, which may be Unpack[x].
type Unpacking interface {
	// Unpacked returns x, or nil for any other alias.
	Unpacked() o.Value
}

// KindOf is Parameter.Kind for any value.
func KindOf(v o.Value) ParameterKind {
	if parameter, ok := v.(Parameter); ok {
		return parameter.Kind()
	}
	return OneType
}

// Parameters lists the type parameters within args, each once, in order of appearance.
func Parameters(t *o.Thread, args []o.Value) (found []o.Value) {
	t.Enter("")
	for _, arg := range args {
		for _, parameter := range parametersOf(t, arg) {
			if t.Tick(); IndexOf(found, parameter) < 0 {
				found = append(found, parameter)
			}
		}
	}
	t.Leave()
	return found
}

// IndexOf finds an item by identity, or returns -1.
func IndexOf(items []o.Value, item o.Value) int {
	return slices.IndexFunc(items, func(other o.Value) bool { return o.Is(other, item) })
}

func parametersOf(t *o.Thread, v o.Value) []o.Value {
	t.Tick()
	switch v := v.(type) {
	case *o.Class:
		return nil
	case Parameter:
		return []o.Value{v}
	case *o.Tuple:
		return Parameters(t, v.Items)
	}
	if inner, ok := t.LookupAttr(v, "__parameters__").(*o.Tuple); ok {
		return inner.Items
	}
	return nil
}

// Substitute is owner[key]: it returns args with their parameters replaced.
func Substitute(t *o.Thread, owner o.Value, args []o.Value, key o.Value) []o.Value {
	parameters := Parameters(t, args)
	if len(parameters) == 0 {
		panic(o.TypeError.Errorf("%s is not a generic class", t.Repr(owner)))
	}
	values := Assign(t, owner, parameters, spread(t, ItemsOf(key)))
	for i, parameter := range parameters {
		if parameter, ok := parameter.(Parameter); ok {
			values[i] = parameter.Accept(t, values[i])
		}
	}
	return replace(t, args, parameters, values)
}

// spread replaces each *tuple[a, b] by a, b.
func spread(t *o.Thread, given []o.Value) (flat []o.Value) {
	for _, item := range given {
		alias, ok := unpacked(item).(*Alias)
		if ok && o.Is(alias.Origin, o.TupleClass) && IndexOf(alias.Args, o.Ellipsis) < 0 {
			t.Reserve(len(flat)+len(alias.Args), o.ValueSize)
			flat = append(flat, alias.Args...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func unpacked(v o.Value) o.Value {
	switch v := v.(type) {
	case Unpacking:
		return v.Unpacked()
	case *Alias:
		if v.IsUnpacked {
			return v
		}
	}
	return nil
}

// IsTypeList reports whether v may stand for a ParamSpec.
func IsTypeList(v o.Value) bool {
	switch v.(type) {
	case *o.List, *o.Tuple:
		return true
	case Unpacking:
		return o.ClassOf(v).Name == "_ConcatenateGenericAlias"
	}
	return v == o.Ellipsis || KindOf(v) == TypeList
}

// Assign shares the given arguments out among parameters, one value each: a tuple for a TypeVarTuple.
func Assign(t *o.Thread, owner o.Value, parameters, given []o.Value) []o.Value {
	if len(parameters) == 1 && KindOf(parameters[0]) == TypeList && len(given) > 0 && !IsTypeList(given[0]) {
		return []o.Value{o.TupleOf(given)}
	}
	values := slices.Clone(given)
	if many := slices.IndexFunc(parameters, func(p o.Value) bool { return KindOf(p) == ManyTypes }); many >= 0 {
		end := len(given) - (len(parameters) - many - 1)
		if end < many {
			panic(o.TypeError.Errorf("Too few arguments for %s; actual %d, expected at least %d", t.Repr(owner), len(given), len(parameters)-1))
		}
		middle := given[many:end]
		if fallback := defaultOf(t, parameters[many]); len(middle) == 0 && fallback != nil {
			middle = spread(t, []o.Value{fallback})
		}
		values = slices.Replace(values, many, end, o.Value(o.TupleOf(middle)))
	}
	for len(values) < len(parameters) {
		fallback := defaultOf(t, parameters[len(values)])
		if fallback == nil {
			panic(o.TypeError.Errorf("Too few arguments for %s; actual %d, expected at least %d", t.Repr(owner), len(values), len(values)+1))
		}
		values = append(values, fallback)
	}
	if len(values) > len(parameters) {
		panic(o.TypeError.Errorf("Too many arguments for %s; actual %d, expected %d", t.Repr(owner), len(given), len(parameters)))
	}
	return values
}

func defaultOf(t *o.Thread, v o.Value) o.Value {
	if parameter, ok := v.(Parameter); ok {
		return parameter.Default(t)
	}
	return nil
}

func replace(t *o.Thread, args, parameters, values []o.Value) (result []o.Value) {
	t.Enter("")
	// valuesFor gives what takes a parameter's place in a subscript.
	valuesFor := func(parameter o.Value) []o.Value {
		switch index := IndexOf(parameters, parameter); {
		case index < 0:
			return []o.Value{parameter}
		case KindOf(parameter) == ManyTypes:
			t.Reserve(len(result)+len(ItemsOf(values[index])), o.ValueSize)
			return ItemsOf(values[index])
		default:
			return values[index : index+1]
		}
	}
	for _, arg := range args {
		if inner := unpacked(arg); KindOf(inner) == ManyTypes {
			arg = inner
		}
		switch native := arg.(type) {
		case Parameter:
			result = append(result, valuesFor(arg)...)
		case *o.Tuple:
			result = append(result, o.TupleOf(replace(t, native.Items, parameters, values)))
		default:
			if inner := parametersOf(t, arg); len(inner) > 0 {
				var key []o.Value
				for _, parameter := range inner {
					key = append(key, valuesFor(parameter)...)
				}
				arg = t.GetItem(arg, o.TupleOf(key))
			}
			result = append(result, arg)
		}
	}
	t.Leave()
	return result
}
