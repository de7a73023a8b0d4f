package syntax

func (a *analyzer) exprs(list ...Expr) {
	for _, e := range list {
		a.expr(e)
	}
}

// item walks an expression that may be starred.
func (a *analyzer) item(e Expr) {
	if starred, isStarred := e.(*Starred); isStarred {
		e = starred.Value
	}
	a.expr(e)
}

func (a *analyzer) items(list []Expr) {
	for _, e := range list {
		a.item(e)
	}
}

// leftOperand is the part through which e can be chained without limit, or nil.
func leftOperand(e Expr) Expr {
	switch e := e.(type) {
	case *BinOp:
		return e.Left
	case *Attribute:
		return e.Value
	case *Subscript:
		return e.Value
	case *Call:
		return e.Func
	}
	return nil
}

// expr walks an expression, which may be nil, without recursing along chains.
func (a *analyzer) expr(e Expr) {
	base := len(a.spine)
	for left := leftOperand(e); left != nil; left = leftOperand(e) {
		a.spine, e = append(a.spine, e), left
	}
	a.operand(e)
	for top := len(a.spine) - 1; top >= base; top-- {
		link := a.spine[top]
		a.spine = a.spine[:top]
		switch link := link.(type) {
		case *BinOp:
			a.expr(link.Right)
		case *Subscript:
			a.expr(link.Index)
		case *Call:
			a.arguments(link.Args, link.Keywords)
		}
	}
}

func (a *analyzer) operand(operand Expr) {
	switch e := operand.(type) {
	case *Name:
		a.note(a.mangle(e.ID), read)
		if e.ID == "super" && a.Kind != ModuleScope && a.Kind != ClassScope {
			a.note("__class__", read)
		}
	case *Starred:
		a.misplaced(e.Span, "can't use starred expression here")
		a.expr(e.Value)
	case *Slice:
		a.exprs(e.Lower, e.Upper, e.Step)
	case *NamedExpr:
		a.walrus(e)
	case *BoolOp:
		a.exprs(e.Values...)
	case *UnaryOp:
		a.expr(e.Operand)
	case *Compare:
		a.checkIdentity(e)
		a.expr(e.Left)
		a.exprs(e.Comparators...)
	case *IfExp:
		for ; is[*IfExp](e.OrElse); e = e.OrElse.(*IfExp) {
			a.exprs(e.Test, e.Body)
		}
		a.exprs(e.Test, e.Body, e.OrElse)
	case *Lambda:
		params := e.Params.All()
		a.defaults(params)
		a.openFunction(e, params)
		a.expr(e.Body)
		a.close()
	case *List:
		a.items(e.Items)
	case *Tuple:
		a.items(e.Items)
	case *Set:
		a.items(e.Items)
	case *Dict:
		for i, key := range e.Keys {
			a.exprs(key, e.Values[i])
		}
	case *Comprehension:
		a.comprehensionExpr(e)
	case *Await:
		a.await(e)
	case *Yield:
		a.yield(e.Span, e.Value, "yield")
	case *YieldFrom:
		if a.isAsyncDef {
			a.misplaced(e.Span, "'yield from' inside async function")
		}
		a.yield(e.Span, e.Value, "yield from")
	case *JoinedStr:
		a.exprs(e.Values...)
	case *FormattedValue:
		a.expr(e.Value)
		if e.Spec != nil {
			a.expr(e.Spec)
		}
	}
}

func (a *analyzer) arguments(args []Expr, keywords []Keyword) {
	a.items(args)
	seen := map[string]bool{}
	for _, keyword := range keywords {
		if keyword.Name != "" && seen[keyword.Name] {
			a.misplaced(keyword.Span, "keyword argument repeated: %s", keyword.Name)
		}
		seen[keyword.Name] = true
		a.checkAssignable(keyword.Name, keyword.Span)
		a.expr(keyword.Value)
	}
}

// target walks what is assigned to, which may be nil.
func (a *analyzer) noteSelfAttribute(e *Attribute) {
	if owner, ok := e.Value.(*Name); !ok || owner.ID != "self" {
		return
	}
	for outer := a.outer; outer != nil; outer = outer.outer {
		if outer.Kind == ClassScope {
			if outer.SelfAttributes == nil {
				outer.SelfAttributes = map[string]bool{}
			}
			outer.SelfAttributes[e.Attr] = true
			return
		}
	}
}

func (a *analyzer) target(target Expr) {
	switch e := target.(type) {
	case *Name:
		if !a.isInTarget {
			a.define(e.ID, assigned, e.Span)
			return
		}
		if a.usages[a.mangle(e.ID)]&asWalrusTarget != 0 {
			a.misnamed(e.Span, "comprehension inner loop cannot rebind assignment expression target '%s'", e.ID)
		}
		a.define(e.ID, assigned|asIterationTarget, e.Span)
	case *Tuple:
		a.unpacking(e.Items, e.Span)
	case *List:
		a.unpacking(e.Items, e.Span)
	case *Starred:
		a.misplaced(e.Span, "starred assignment target must be in a list or tuple")
		a.target(e.Value)
	case *Attribute:
		a.checkAssignable(e.Attr, e.Span)
		a.noteSelfAttribute(e)
		a.expr(e)
	default:
		a.expr(e)
	}
}

func (a *analyzer) unpacking(targets []Expr, at Span) {
	hasStar := false
	for _, target := range targets {
		if starred, isStarred := target.(*Starred); isStarred {
			if hasStar {
				a.misplaced(at, "multiple starred expressions in assignment")
			}
			target, hasStar = starred.Value, true
		}
		a.target(target)
	}
}

func (a *analyzer) deletions(targets []Expr) {
	for _, target := range targets {
		switch e := target.(type) {
		case *Name:
			if e.ID == "__debug__" {
				a.misplaced(e.Span, "cannot delete __debug__")
			}
			a.note(a.mangle(e.ID), assigned)
		case *Tuple:
			a.deletions(e.Items)
		case *List:
			a.deletions(e.Items)
		default:
			a.expr(e)
		}
	}
}

func (a *analyzer) refuseInTypeContext(at Span, what string) {
	if a.typeContext != "" {
		a.misnamed(at, "%s expression cannot be used within %s", what, a.typeContext)
	}
}

func (a *analyzer) await(e *Await) {
	a.refuseInTypeContext(e.Span, "await")
	if a.Kind == ClassScope {
		a.misplaced(e.Span, "'await' outside function")
	} else if !a.mayAwait() {
		a.misplaced(e.Span, "'await' outside async function")
	}
	a.noteAsync(e.Span, "'await' outside function")
	a.expr(e.Value)
}

func (b *block) mayAwait() bool {
	return b.isAsyncDef || b.Kind == ModuleScope || b.comprehension != nil
}

func (a *analyzer) yield(at Span, value Expr, keywords string) {
	a.refuseInTypeContext(at, "yield")
	if a.comprehension != nil {
		a.misnamed(at, "'yield' inside %s", describe(a.comprehension))
	} else if a.Kind != FunctionScope {
		a.misplaced(at, "'%s' outside function", keywords)
	}
	a.IsGenerator = true
	a.expr(value)
}

func (a *analyzer) comprehensionExpr(e *Comprehension) {
	a.iterable(e.Clauses[0].Iter)
	if e.Kind == GeneratorExp || a.isInClassBody() {
		a.open(FunctionScope).note(".0", asParameter)
	} else {
		a.open(ComprehensionScope)
	}
	a.scopes.Of[e], a.comprehension, a.IsGenerator = a.Scope, e, e.Kind == GeneratorExp
	for i, clause := range e.Clauses {
		a.isInTarget = true
		a.target(clause.Target)
		a.isInTarget = false
		if i > 0 {
			a.iterable(clause.Iter)
		}
		a.exprs(clause.Ifs...)
		a.IsAsync = a.IsAsync || clause.IsAsync
	}
	a.exprs(e.Element, e.Key)
	inner := a.block
	a.close()
	if inner.Kind == ComprehensionScope {
		inner.handOverOuterNames()
	}
	if inner.IsAsync && e.Kind != GeneratorExp {
		const misplaced = "asynchronous comprehension outside of an asynchronous function"
		if !a.mayAwait() {
			a.misplaced(e.Span, misplaced)
		}
		a.noteAsync(e.Span, misplaced)
	}
}

func (a *analyzer) iterable(e Expr) {
	a.iterables++
	a.expr(e)
	a.iterables--
}

// handOverOuterNames leaves an inlined comprehension with only its targets.
func (b *block) handOverOuterNames() {
	targets := b.order[:0]
	for _, name := range b.order {
		if b.usages[name]&asIterationTarget != 0 {
			targets = append(targets, name)
			continue
		}
		b.outer.note(name, readInline)
		delete(b.usages, name)
	}
	b.order = targets
}

func (a *analyzer) walrus(e *NamedExpr) {
	a.refuseInTypeContext(e.Span, "named")
	if a.iterables > 0 {
		a.misnamed(e.Span, "assignment expression cannot be used in a comprehension iterable expression")
	}
	a.expr(e.Value)
	name, at := a.mangle(e.Target.ID), e.Target.Span
	a.checkAssignable(name, at)
	owner := a.block
	for ; owner.comprehension != nil; owner = owner.outer {
		if owner.usages[name]&asIterationTarget != 0 {
			a.misnamed(at, "assignment expression cannot rebind comprehension iteration variable '%s'", e.Target.ID)
		}
	}
	if owner != a.block {
		a.checkWalrusOwner(owner, at)
		// Left unbound here, the name resolves to the owner's variable, or to the global.
		a.note(name, asWalrusTarget)
	}
	if owner.Kind == ModuleScope && owner != a.block {
		owner.note(name, readInline)
	} else {
		owner.note(name, assigned)
	}
}

func (a *analyzer) checkWalrusOwner(owner *block, at Span) {
	const prefix = "assignment expression within a comprehension cannot be used "
	switch {
	case owner.Kind == ClassScope:
		a.misnamed(at, prefix+"in a class body")
	case owner.typeContext == genericContext:
		a.misnamed(at, prefix+"within "+genericContext)
	case owner.Kind == TypeParamScope:
		a.misnamed(at, prefix+"in a TypeVar bound")
	case owner.typeContext != "" && !owner.isUnevaluated:
		a.misnamed(at, prefix+"in %s", owner.typeContext)
	}
}
