package codegen_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/engine/enginetest"
)

// In these forms, EXPR is an expression and BODY an indented block. log.say and own note when they are called.
var (
	leaves = []string{"a", "b", "g", "0", "1", "2", "7", "-3", "2**62", "1.5", "True", "box.n", "items[0]", "len(items)", "table['k']"}
	// rarities mostly raise.
	rarities = []string{"'s'", "None", "missing", "late", "items"}
	nested   = []string{
		"(EXPR + EXPR)", "(EXPR - EXPR)", "(EXPR % EXPR)", "(EXPR // EXPR)", "(EXPR + 1)", "(EXPR - 2)", "(-EXPR)", "(not EXPR)",
		"(EXPR < EXPR)", "(EXPR == EXPR)", "(EXPR <= EXPR < EXPR)", "(EXPR in (EXPR, 1))", "(EXPR and EXPR)", "(EXPR or EXPR)",
		"(EXPR if EXPR else EXPR)", "(b := EXPR)", "log.say(EXPR)", "own(EXPR)", "own(EXPR, other=EXPR)", "box.method(EXPR)", "Box(EXPR).n",
		"min(EXPR, EXPR)", "max(EXPR, EXPR, EXPR)", "abs(EXPR)", "int(EXPR)", "[EXPR, EXPR][1]", "(EXPR, EXPR)[0]", "len({EXPR, 1})",
		"{1: EXPR}.get(EXPR, 0)", "len(f'{(EXPR)}:{(EXPR)!r:>4}')", "len(items[EXPR:])", "own(*[EXPR], **{'other': EXPR})", "bump()",
		"sum(own(n) for n in (a, 1) if n)", "len([n + a for n in items])", "(lambda: a + log.say(1))()", "(\nEXPR\n+ EXPR)",
	}
	simple = []string{
		"a = EXPR", "g = EXPR", "a, b = EXPR, EXPR", "a, g = (lambda: (1, 2))()", "a += EXPR", "box.n += EXPR", "items[0] -= EXPR",
		"table[log.say('k')] += EXPR", "box.n = items[1] = EXPR", "EXPR", "log.say(EXPR)", "late = 5", "assert EXPR", "raise KeyError(EXPR)",
	}
	compound = []string{
		"if EXPR:BODY", "if EXPR:BODY\nelse:BODY", "if EXPR <= EXPR < EXPR:BODY", "if b := EXPR:BODY", "for a in range(2):BODY",
		"for a, b in enumerate(items):BODY", "for g in pair(EXPR):BODY\n    if EXPR: break\nelse:BODY", "for _ in items:\n    if EXPR: continueBODY",
		"try:BODY\nexcept Exception as error:\n    log.say(type(error).__name__)", "try:BODY\nfinally:BODY",
		"match EXPR:\n    case 1 | True: log.say('one')\n    case int(a): log.say(a)",
	}
	hole = regexp.MustCompile(`EXPR|BODY`)
)

const prelude = `
import types
seen, g = [], 3
log = types.SimpleNamespace(say=lambda value: seen.append(value) or value)
def own(value, other=0):
    seen.append(other)
    return value
def bump():
    global g
    g = len(seen)
    return g
def pair(value):
    try:
        yield value
        yield 1
    finally:
        seen.append('closed')
class Box:
    def __init__(self, n): self.n = n
    def method(self, value): return own(value)
a, b, box, items, table = 1, 2, Box(4), [5, 6], {'k': 1}
`

func expand(r *rand.Rand, forms []string, depth int) string {
	return hole.ReplaceAllStringFunc(forms[r.IntN(len(forms))], func(kind string) string {
		if kind == "BODY" {
			return indent(block(r, depth-1))
		}
		switch chance := r.IntN(100); {
		case chance == 0:
			return expand(r, rarities, 0)
		case depth <= 0 || chance < 55:
			return expand(r, leaves, 0)
		}
		return expand(r, nested, depth-1)
	})
}

func indent(lines string) string { return strings.ReplaceAll(lines, "\n", "\n    ") }

func block(r *rand.Rand, depth int) (lines string) {
	for range 1 + r.IntN(3) {
		if depth > 0 && r.IntN(2) == 0 {
			lines += "\n" + expand(r, compound, depth)
		} else {
			lines += "\n" + expand(r, simple, 4)
		}
	}
	return lines
}

// program runs the same block at the top level, in a function and in a generator, and prints all that it did.
func program(r *rand.Rand) string {
	body := block(r, 2)
	guarded := func(call string) string {
		return "\ntry:" + indent(call) + "\nexcept Exception as error:\n    tb = error.__traceback__\n" +
			"    while tb.tb_next: tb = tb.tb_next\n    print(type(error).__name__, tb.tb_lineno)\nprint(seen, a, b, g, box.n, items, table)"
	}
	function := "\ndef run(a, b):\n    global g" + indent(body) + "\n    return a, b"
	generator := "\ndef steps(a, b):\n    global g\n    yield a" + indent(body) + "\n    yield b"
	return prelude + function + generator + guarded("\nprint(run(1, 2))") + guarded("\nprint(list(steps(1, 2)))") + guarded(body)
}

func output(t *testing.T, source string, isPlain bool) string {
	host := new(enginetest.Host)
	outcome := host.Run(engine.New(engine.Config{Limits: enginetest.Limits, IsPlain: isPlain}), source)
	require.Nil(t, outcome.Error, source)
	return host.Output.String()
}

func TestShortcutsChangeNothingThatAProgramCanSee(t *testing.T) {
	for seed := range uint64(1000) {
		source := program(rand.New(rand.NewPCG(seed, 0)))
		require.Equal(t, output(t, source, true), output(t, source, false), source)
	}
}
