package syntax

import "strings"

// Binding says where a scope finds a name.
type Binding uint8

// The bindings. A name that a scope doesn't list is ImplicitGlobal there.
const (
	ImplicitGlobal Binding = iota
	DeclaredGlobal
	Local
	Cell // a local that an inner scope captures
	Free // a Cell of an outer scope
)

// ScopeKind says what opens a scope.
type ScopeKind uint8

// The kinds of scope.
const (
	ModuleScope ScopeKind = iota
	// FunctionScope is that of a def, a lambda or a type alias's value. A generator expression has one too, with
	// the parameter ".0", as has any comprehension that must not see the class body around it.
	FunctionScope
	ClassScope
	// ComprehensionScope shares the enclosing frame. It lists only its targets; the enclosing scope lists its other names.
	ComprehensionScope
	// TypeParamScope binds type parameters, and holds a def's annotations and a class's bases.
	TypeParamScope
)

// Scope is the result of resolving one namespace. Its names are mangled.
type Scope struct {
	Kind   ScopeKind
	Parent *Scope
	// Names lists what is Local, Cell or Free. Parameters come first: positional-only, positional, keyword-only, *args, **kwargs.
	Names    []string
	Bindings map[string]Binding
	// FreeNames is what the closure carries. A class may pass a name through and also have its own binding for it.
	FreeNames            []string
	IsGenerator, IsAsync bool
	// NeedsClassCell marks a class that supplies __class__ to its functions.
	NeedsClassCell bool
	// SeesClass marks the type parameters or alias of a class body: ImplicitGlobal and Free names are sought in that class first.
	SeesClass bool
	// ClassName is the innermost enclosing class, for Mangle.
	ClassName string
	// SelfAttributes holds what the functions of a class assign to on self.
	SelfAttributes map[string]bool
}

// Scopes holds every scope of a module.
type Scopes struct {
	Module *Scope
	// Of has the scope of each *FunctionDef, *Lambda, *ClassDef, *Comprehension and *TypeAlias.
	Of map[Node]*Scope
	// TypeParams has the scope that wraps each generic def, class and alias.
	TypeParams map[Node]*Scope
	// Lazy has the scope of each type parameter's bound and default, which are evaluated on first use.
	Lazy map[Expr]*Scope
	// Assigned holds the names that the module's top level binds, other than by importing.
	Assigned map[string]bool
	// HasFutureAnnotations means that annotations are kept as text, and so take no part in the scopes.
	HasFutureAnnotations bool
	// TopLevelAwait is the error for a module that awaits, where that is not allowed. It is nil unless Module.IsAsync.
	TopLevelAwait *Error
	// Warnings has the SyntaxWarnings.
	Warnings []*Error
}

// Mangle gives a private name, such as __x, the form that it has inside a class.
func Mangle(className, name string) string {
	if !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") || strings.Contains(name, ".") {
		return name
	}
	if className = strings.TrimLeft(className, "_"); className == "" {
		return name
	}
	return "_" + className + name
}

// usage is what a block does with a name.
type usage uint16

const (
	read       usage = 1 << iota
	readInline       // by a comprehension that shares the block's frame
	assigned
	imported
	annotated
	asParameter
	asTypeParameter
	asIterationTarget
	asWalrusTarget // in a comprehension; an outer block has the binding
	saidGlobal
	saidNonlocal

	bound = assigned | imported | asParameter
)

// block is a Scope with what the walk has learnt about it.
type block struct {
	*Scope
	outer        *block
	usages       map[string]usage
	order        []string
	declarations map[string]Span // the first global or nonlocal statement for each name
	carried      map[string]bool // FreeNames, as a set

	comprehension *Comprehension
	typeContext   string // where yield, await and := are banned, as a message names it
	isUnevaluated bool   // within an annotation that is kept as text
	isAsyncDef    bool

	iterables        int // comprehension iterables now being walked
	isInTarget       bool
	isInLoop         bool
	isInExceptStar   bool
	breakLeavesStar  bool // an except* clause lies inside the innermost loop
	firstValueReturn *Return
}

func (b *block) note(name string, how usage) {
	previous := b.usages[name]
	if previous == 0 {
		b.order = append(b.order, name)
	}
	b.usages[name] = previous | how
}

func (b *block) declare(name string, how usage, at Span) {
	b.note(name, how)
	if b.declarations == nil {
		b.declarations = map[string]Span{}
	}
	if _, found := b.declarations[name]; !found {
		b.declarations[name] = at
	}
}

// resolve binds a block's names. The blocks around it must be resolved already.
func (b *block) resolve() *Error {
	for _, name := range b.order {
		binding, problem := b.bindingOf(name)
		if problem != "" {
			return syntaxError(b.declarations[name], problem, name)
		}
		b.bind(name, binding)
	}
	return nil
}

func (b *block) assignedNames() map[string]bool {
	names := map[string]bool{}
	for name, how := range b.usages {
		if how&assigned != 0 {
			names[name] = true
		}
	}
	return names
}

func (b *block) bind(name string, binding Binding) {
	b.Bindings[name] = binding
	if binding >= Local {
		b.Names = append(b.Names, name)
	}
}

// bindingOf returns a name's binding, or the format of an error about it.
func (b *block) bindingOf(name string) (binding Binding, problem string) {
	how := b.usages[name]
	switch {
	case how&saidGlobal != 0 && how&saidNonlocal != 0:
		return 0, "name '%s' is nonlocal and global"
	case b.Kind == ModuleScope:
		return ImplicitGlobal, ""
	case how&saidGlobal != 0:
		return DeclaredGlobal, ""
	case how&saidNonlocal == 0 && how&bound != 0:
		return Local, ""
	}
	if b.SeesClass {
		switch inClass := b.visibleClass().usages[name]; {
		case inClass&saidGlobal != 0:
			return DeclaredGlobal, ""
		case inClass&bound != 0 && inClass&saidNonlocal == 0:
			return ImplicitGlobal, ""
		}
	}
	owner := b.ownerOf(name)
	switch {
	case owner == nil && how&saidNonlocal != 0:
		return 0, "no binding for nonlocal '%s' found"
	case owner == nil:
		return ImplicitGlobal, ""
	case how&saidNonlocal != 0 && owner.usages[name]&asTypeParameter != 0:
		return 0, "nonlocal binding not allowed for type parameter '%s'"
	}
	b.capture(name, owner)
	return Free, ""
}

func (b *block) visibleClass() *block {
	for b.Kind != ClassScope {
		b = b.outer
	}
	return b
}

// ownerOf finds the outer block whose variable a name refers to; nil means a global.
func (b *block) ownerOf(name string) *block {
	for outer := b.outer; outer.Kind != ModuleScope; outer = outer.outer {
		switch how := outer.usages[name]; {
		case outer.Kind == ClassScope:
			if name == "__class__" {
				return outer
			}
		case how&saidGlobal != 0:
			return nil
		case how&bound != 0 && how&saidNonlocal == 0:
			return outer
		}
	}
	return nil
}

// capture threads a variable from its owner, through the closures between, to b.
func (b *block) capture(name string, owner *block) {
	if owner.Kind == ClassScope {
		owner.NeedsClassCell = true
	} else {
		owner.Bindings[name] = Cell
	}
	for carrier := b; carrier != owner && !carrier.carried[name]; carrier = carrier.outer {
		if carrier.Kind == ComprehensionScope {
			continue
		}
		if carrier.carried == nil {
			carrier.carried = map[string]bool{}
		}
		carrier.carried[name] = true
		carrier.FreeNames = append(carrier.FreeNames, name)
		if _, isListed := carrier.Bindings[name]; !isListed && carrier != b {
			carrier.bind(name, Free)
		}
	}
}
