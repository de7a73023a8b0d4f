package object

import "strings"

// The errors of a wrong call to a native function, in the words of the CPython function that it stands for.

func (b *Builtin) isPositionalOnly() bool {
	start, end := b.signature.KeywordOnly()
	return !b.isPythonStyle && !b.signature.HasVarKeywords && start == end && b.signature.PositionalOnly == b.signature.Positional
}

func (b *Builtin) qualName() string {
	if b.QualName != "" {
		return b.QualName
	}
	if b.owner == nil || b.kind == constructor && b.Name != "__new__" {
		return b.Name
	}
	return b.owner.Name + "." + b.Name
}

func (b *Builtin) fullName() string {
	if b.Module == "" || b.Module == "builtins" {
		return b.qualName()
	}
	return b.Module + "." + b.Name
}

func (b *Builtin) callName() string {
	switch {
	case b.isPythonStyle:
		return b.qualName()
	case b.Name == "__init__" && b.owner != nil:
		return b.owner.Name
	}
	return b.Name
}

func (b *Builtin) requiredPositional() (count int) {
	for count < b.signature.Positional && b.defaults[count] == nil {
		count++
	}
	return count
}

func (b *Builtin) repeatedArgument(name string, slot int) *Exception {
	if b.isPythonStyle {
		return TypeError.Errorf("%s() got multiple values for argument '%s'", b.callName(), name)
	}
	return TypeError.Errorf("argument for %s() given by name ('%s') and position (%d)", b.callName(), name, slot+1)
}

func (b *Builtin) tooManyPositional(given, keywordOnlyGiven int) *Exception {
	most := b.signature.Positional
	switch {
	case b.isPythonStyle && b.kind != plainFunction:
		return surplusArguments(b.callName(), b.requiredPositional()+1, most+1, given+1, keywordOnlyGiven)
	case b.isPythonStyle:
		return surplusArguments(b.callName(), b.requiredPositional(), most, given, keywordOnlyGiven)
	case b.isPositionalOnly():
		return b.wrongCount(given)
	case most == 0:
		return TypeError.Errorf("%s() takes no positional arguments", b.callName())
	case most < len(b.defaults) && given <= len(b.defaults):
		bound := "at most"
		if b.requiredPositional() == most {
			bound = "exactly"
		}
		return TypeError.Errorf("%s() takes %s %d positional argument%s (%d given)", b.callName(), bound, most, plural(most), given)
	}
	return TypeError.Errorf("%s() takes at most %d argument%s (%d given)", b.callName(), len(b.defaults), plural(len(b.defaults)), given)
}

func (b *Builtin) missingArgument(slots []Value, slot, given int) *Exception {
	switch {
	case b.isPythonStyle:
		return b.signature.missingArguments(b.callName(), func(i int) bool { return slots[i] == nil && b.defaults[i] == nil })
	case b.isPositionalOnly():
		return b.wrongCount(given)
	case slot < b.signature.PositionalOnly:
		least := min(b.requiredPositional(), b.signature.PositionalOnly)
		return TypeError.Errorf("%s() takes at least %d positional argument%s (%d given)", b.callName(), least, plural(least), given)
	}
	return TypeError.Errorf("%s() missing required argument '%s' (pos %d)", b.callName(), b.signature.Names[slot], slot+1)
}

// wrongCount words the error of a function that takes no keywords.
func (b *Builtin) wrongCount(given int) *Exception {
	least, most, isFixed := b.requiredPositional(), b.signature.Positional, !b.signature.HasVarArgs
	switch {
	case isFixed && least == most && b.kind == instanceMethod && strings.HasPrefix(b.Name, "__"):
		return TypeError.Errorf("expected %d argument%s, got %d", most, plural(most), given)
	case isFixed && most == 0:
		return TypeError.Errorf("%s() takes no arguments (%d given)", b.fullName(), given)
	case isFixed && least == 1 && most == 1 && b.kind != constructor:
		return TypeError.Errorf("%s() takes exactly one argument (%d given)", b.fullName(), given)
	}
	bound, count := "at most ", most
	if isFixed && least == most {
		bound = ""
	} else if given < least {
		bound, count = "at least ", least
	}
	return TypeError.Errorf("%s expected %s%d argument%s, got %d", b.callName(), bound, count, plural(count), given)
}

var functionTraits = [...]string{"__isabstractmethod__", "__annotations__", "__defaults__", "__kwdefaults__"}
