package codegen

import (
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// captures holds a case's names in temporaries, since they are bound only once the whole pattern matches.
type captures struct {
	names []string
	slots map[string]int
}

func (u *unit) match(s *syntax.Match) {
	u.expr(s.Subject)
	subject, end := u.stash(), u.newLabel()
	for _, c := range s.Cases {
		next, captured := u.newLabel(), &captures{slots: map[string]int{}}
		u.pattern(c.Pattern, subject, next, captured)
		for _, name := range captured.names {
			u.emitArg(vm.LOAD_FAST, captured.slots[name])
			u.storeName(name)
		}
		if c.Guard != nil {
			u.jumpIf(c.Guard, false, next)
		}
		u.statements(c.Body)
		u.jump(end)
		u.mark(next)
	}
	u.mark(end)
}

func (u *unit) capture(name string, slot int, captured *captures) {
	if name == "" {
		return
	}
	if _, isKnown := captured.slots[name]; !isKnown {
		captured.names, captured.slots[name] = append(captured.names, name), u.newSlot("")
	}
	u.emitArg(vm.LOAD_FAST, slot)
	u.emitArg(vm.STORE_FAST, captured.slots[name])
}

// pattern jumps to failed unless the value in the subject slot matches.
func (u *unit) pattern(p syntax.Pattern, subject int, failed label, captured *captures) {
	t := u.thread
	u.span = p.Position()
	u.reach(u.span)
	// destructure matches patterns against the parts that split finds, given the values of inputs.
	destructure := func(inputs []syntax.Expr, patterns []syntax.Pattern, split func(v o.Value, in []o.Value) ([]o.Value, bool)) {
		u.exprs(inputs)
		u.span = p.Position()
		first, count := len(u.code.VM.Varnames), len(inputs)
		for range patterns {
			u.newSlot("")
		}
		u.branch(count, false, failed, func(f *o.Frame) bool {
			parts, isMatch := split(f.VM.LocalVars[subject], f.Top(count))
			if isMatch {
				copy(f.VM.LocalVars[first:], parts)
			}
			return isMatch
		})
		for i, part := range patterns {
			u.pattern(part, first+i, failed, captured)
		}
	}
	compare := func(op syntax.Operator, value syntax.Expr) {
		in, consumed := u.operands(p.Position(), value)
		u.branch(consumed, false, failed, comparisonTest(t, op, new(u.variableOperand(variable{kind: inLocal, slot: subject})), &in[0]))
	}
	switch p := p.(type) {
	case *syntax.MatchValue:
		compare(syntax.Eq, p.Value)
	case *syntax.MatchSingleton:
		compare(syntax.Is, p.Value)
	case *syntax.MatchStar:
		u.capture(p.Name, subject, captured)
	case *syntax.MatchAs:
		if p.Pattern != nil {
			u.pattern(p.Pattern, subject, failed, captured)
		}
		u.capture(p.Name, subject, captured)
	case *syntax.MatchOr:
		matched := u.newLabel()
		for _, alternative := range p.Patterns {
			next := u.newLabel()
			u.pattern(alternative, subject, next, captured)
			u.jump(matched)
			u.mark(next)
		}
		u.jump(failed)
		u.mark(matched)
	case *syntax.MatchSequence:
		shape := shapeOf(p.Patterns)
		destructure(nil, p.Patterns, func(v o.Value, _ []o.Value) ([]o.Value, bool) { return shape.split(t, v) })
	case *syntax.MatchMapping:
		patterns, hasRest := p.Patterns, p.Rest != ""
		if hasRest {
			patterns = append(slices.Clone(patterns), &syntax.MatchStar{PatternSpan: p.PatternSpan, Name: p.Rest})
		}
		destructure(p.Keys, patterns, func(v o.Value, keys []o.Value) ([]o.Value, bool) { return splitMapping(t, v, keys, hasRest) })
	case *syntax.MatchClass:
		positional, keywords := len(p.Patterns), p.KeywordNames
		destructure([]syntax.Expr{p.Class}, slices.Concat(p.Patterns, p.KeywordPatterns), func(v o.Value, in []o.Value) ([]o.Value, bool) {
			return splitInstance(t, v, in[0], positional, keywords)
		})
	}
}
