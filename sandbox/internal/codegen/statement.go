package codegen

import (
	"fmt"
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) statements(body []syntax.Stmt) {
	for _, s := range body {
		u.statement(s)
	}
}

func (u *unit) statement(s syntax.Stmt) {
	u.thread.Tick()
	u.span = s.Position()
	defer u.telling(!isCompound(s))()
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if u.Mode == ShowsEach && u.scope.Kind == syntax.ModuleScope {
			t := u.thread
			u.expr(s.Value)
			u.perform(1, func(_ *o.Frame, in []o.Value) { t.CallMethod(t.Env.Import("sys"), "displayhook", in[0]) })
		} else {
			u.discard(s.Value)
		}
	case *syntax.Assign:
		u.assign(s)
	case *syntax.AugAssign:
		u.augmentedAssign(s)
	case *syntax.AnnAssign:
		u.annotatedAssign(s)
	case *syntax.Delete:
		if u.delete(s.Targets); u.Source.Origin == o.FromUser {
			t := u.thread
			u.perform(0, func(*o.Frame, []o.Value) {
				if t.OnDelete != nil {
					t.OnDelete()
				}
			})
		}
	case *syntax.If:
		u.ifStatement(s)
	case *syntax.While:
		u.whileStatement(s)
	case *syntax.For:
		u.forStatement(s)
	case *syntax.Break:
		u.leaveLoop(true)
	case *syntax.Continue:
		u.leaveLoop(false)
	case *syntax.Return:
		u.returnStatement(s)
	case *syntax.Raise:
		u.raise(s)
	case *syntax.Assert:
		u.assert(s)
	case *syntax.Try:
		u.try(s)
	case *syntax.With:
		u.with(s, s.Items)
	case *syntax.Match:
		u.match(s)
	case *syntax.FunctionDef:
		u.functionDef(s)
	case *syntax.ClassDef:
		u.classDef(s)
	case *syntax.TypeAlias:
		u.typeAlias(s)
	case *syntax.Import:
		u.importStatement(s)
	case *syntax.ImportFrom:
		u.importFrom(s)
	case *syntax.Pass:
		u.reach(s.Span)
	case *syntax.Global, *syntax.Nonlocal:
	default:
		panic(fmt.Sprintf("codegen: unexpected %T", s))
	}
}

// discard evaluates e for its effects.
func (u *unit) discard(e syntax.Expr) {
	if yield, ok := e.(*syntax.Yield); ok {
		u.yieldAndDiscard(yield.Value, yield.Span)
		return
	}
	if u.fold(e) != nil {
		u.reach(e.Position())
		return
	}
	u.expr(e)
	taken := u.takeBack()
	if taken == nil {
		u.emit(vm.POP_TOP)
		return
	}
	run := taken.run
	u.effect(taken.consumed, func(f *o.Frame) bool {
		run(f)
		return false
	})
}

func (u *unit) ifStatement(s *syntax.If) {
	end := u.newLabel()
	for {
		next := u.newLabel()
		u.jumpIf(s.Test, false, next)
		if u.statements(s.Body); len(s.OrElse) > 0 {
			u.jump(end)
		}
		u.mark(next)
		if len(s.OrElse) != 1 {
			break
		}
		elif, ok := s.OrElse[0].(*syntax.If)
		if !ok {
			break
		}
		s = elif
	}
	u.statements(s.OrElse)
	u.mark(end)
}

// block is a statement that break, continue and return must leave in good order.
type block struct {
	// leave emits the work of leaving; it may be nil.
	leave func()
	// outerHandler is the handler around the statement.
	outerHandler label
	// end and next are set for a loop.
	end, next label
}

// within compiles body inside a block.
func (u *unit) within(b block, body func()) {
	u.blocks = append(u.blocks, b)
	body()
	u.blocks = u.blocks[:len(u.blocks)-1]
}

// leaveBlocks emits the leaving of every block from depth on, and then the jump or return.
func (u *unit) leaveBlocks(depth int, exit func()) {
	handler, span := u.handler, u.span
	u.reach(span)
	defer u.telling(false)()
	for _, b := range slices.Backward(u.blocks[depth:]) {
		if u.handler = b.outerHandler; b.leave != nil {
			b.leave()
		}
	}
	u.span = span
	exit()
	u.handler = handler
}

func (u *unit) leaveLoop(isBreak bool) {
	depth := len(u.blocks) - 1
	for u.blocks[depth].end == 0 {
		depth--
	}
	loop := u.blocks[depth]
	if isBreak {
		u.leaveBlocks(depth, func() { u.jump(loop.end) })
	} else {
		u.leaveBlocks(depth+1, func() { u.jump(loop.next) })
	}
}

func (u *unit) returnStatement(s *syntax.Return) {
	if len(u.blocks) == 0 {
		u.returnValue(s.Value)
		return
	}
	u.optionalExpr(s.Value)
	result := u.stash()
	u.leaveBlocks(0, func() {
		u.emitArg(vm.LOAD_FAST, result)
		u.returnValue(stacked)
	})
}

func (u *unit) raise(s *syntax.Raise) {
	t := u.thread
	switch {
	case s.Exception == nil:
		u.raiseResultOf(func(f *o.Frame) *o.Exception {
			if t.Handled() == nil {
				return o.RuntimeError.Errorf("No active exception to reraise")
			}
			return t.Handled().AgainIn(f)
		})
	case s.Cause == nil:
		u.expr(s.Exception)
		u.span = s.Span
		u.raiseResultOf(func(f *o.Frame) *o.Exception { return t.ExceptionFrom(f.Top(1)[0]) })
	default:
		u.exprs([]syntax.Expr{s.Exception, s.Cause})
		u.span = s.Span
		u.raiseResultOf(func(f *o.Frame) *o.Exception {
			exception := t.ExceptionFrom(f.Top(2)[0])
			exception.Cause, exception.SuppressContext = causeFrom(t, f.Top(1)[0]), true
			return exception
		})
	}
}

func causeFrom(t *o.Thread, v o.Value) *o.Exception {
	if o.IsNone(v) {
		return nil
	}
	if class, isClass := v.(*o.Class); !o.IsInstance(v, o.BaseException) && !(isClass && class.IsSubclass(o.BaseException)) {
		panic(o.TypeError.Errorf("exception causes must derive from BaseException"))
	}
	return t.ExceptionFrom(v)
}

func (u *unit) assert(s *syntax.Assert) {
	holds, inputs := u.newLabel(), 0
	if u.jumpIf(s.Test, true, holds); s.Message != nil {
		u.expr(s.Message)
		inputs = 1
	}
	u.span = s.Test.Position()
	u.raiseResultOf(func(f *o.Frame) *o.Exception { return o.AssertionError.New(f.Top(inputs)...) })
	u.mark(holds)
}
