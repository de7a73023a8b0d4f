package re

import (
	"errors"
	"slices"
	"time"
	"unicode"

	"github.com/dlclark/regexp2/v2"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// regexp2 has a timeout but no tick. So a search first runs here for a moment; one that needs longer
// starts over on a goroutine, which the snippet can abandon.
const (
	briefAttempt = 100 * time.Millisecond
	// longAttempt, which then doubles, bounds how long an abandoned search goes on.
	longAttempt  = 30 * time.Second
	tickInterval = 10 * time.Millisecond
)

// variant names one translation of a pattern.
type variant struct {
	mode     mode
	alphabet alphabet
}

type program struct {
	variant
	regexp *regexp2.Regexp
}

func (p *pattern) program(t *o.Thread, v variant) *regexp2.Regexp {
	for _, known := range p.programs {
		if known.variant == v {
			return known.regexp
		}
	}
	compiled := p.compile(t, v, briefAttempt)
	p.programs = append(p.programs, program{v, compiled})
	return compiled
}

// longestBriefCompile is the size of translation up to which compiling is too quick to need ticks.
const longestBriefCompile = 4 << 10

func (p *pattern) compile(t *o.Thread, v variant, timeout time.Duration) *regexp2.Regexp {
	// A slot takes 8 bytes. The old stack lives while it doubles, and groups have stacks of their own.
	slots := int(t.MemoryLimit() / 32)
	translation := translate(t, p, v)
	var compiled *regexp2.Regexp
	var err error
	work := func() { compiled, err = regexp2.Compile(translation, regexp2.OptionMaxBacktrackingStackSize(slots)) }
	if len(translation) <= longestBriefCompile {
		work()
	} else {
		runAside(t, work)
	}
	if err != nil {
		panic(o.Unsupported("the pattern "+t.Repr(p.source)).WithHint("%.200s", err.Error()))
	}
	compiled.MatchTimeout = timeout
	return compiled
}

// runAside ticks while work runs on another goroutine. work must touch nothing that outlives an abort.
func runAside(t *o.Thread, work func()) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work()
	}()
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			t.Tick()
		case fault := <-done:
			if fault != nil {
				panic(fault)
			}
			return
		}
	}
}

// search is a pattern at work on one text.
type search struct {
	pattern *pattern
	subject o.Value
	text    text
	// pos and endpos bound the search.
	pos, endpos int
}

// cursor finds one match after another.
type cursor struct {
	search
	// long keeps a long text decoded, whatever the cache forgets.
	long *decoded
	// at is where the next search starts: past endpos once there is nothing more.
	at          int
	isAdvancing bool
}

func (p *pattern) cursor(t *o.Thread, subject, pos, endpos o.Value) cursor {
	start, end := 0, unbounded
	if pos != nil {
		start = t.Index(pos)
	}
	if endpos != nil {
		end = t.Index(endpos)
	}
	x, ok := textOf(subject)
	switch {
	case !ok:
		panic(o.TypeError.Errorf("expected string or bytes-like object, got '%s'", o.TypeName(subject)))
	case p.isBytes && !x.isBytes():
		panic(o.TypeError.Errorf("cannot use a bytes pattern on a string-like object"))
	case !p.isBytes && x.isBytes():
		panic(o.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
	}
	start, end = min(max(start, 0), x.length()), min(max(end, 0), x.length())
	return cursor{search: search{p, subject, x, start, end}, at: start}
}

// input returns what regexp2 reads, and the translation that suits it.
func (c *cursor) input(t *o.Thread, m mode) ([]rune, variant) {
	p, d := c.pattern, c.long
	if d == nil {
		if d = p.texts.decode(t, c.text); len(c.text.content) > longestShortText {
			c.long = d
		}
	}
	runes, v := d.runes, variant{m, d.alphabet}
	if c.isAdvancing {
		v.mode |= advancing
	}
	if p.hasBoundary && c.endpos == 0 || !p.hasBoundary && v.alphabet == usualWords {
		v.alphabet = anyCharacters
	}
	if p.folding == wholeFolding {
		runes = d.lowered(t, p.flags&flagUnicode == 0)
	} else if p.folding == scopedFolding && d.alphabet != asciiOnly && slices.ContainsFunc(runes, isCasedBeyondASCII) {
		panic(o.Unsupported("a backreference that ignores case, in a pattern with scoped flags and on letters beyond ASCII,"))
	}
	return runes[:c.endpos], v
}

func isCasedBeyondASCII(r rune) bool {
	return r > unicode.MaxASCII && (unicode.SimpleFold(r) != r || unicode.ToLower(r) != r)
}

// spans holds the start and end of each group, or -1 twice for one that took no part.
type spans []int

func (s spans) read(view regexp2.MatchView) {
	for i := 0; i < len(s); i += 2 {
		if start, length, ok := view.GroupRange(i / 2); ok {
			s[i], s[i+1] = start, start+length
		} else {
			s[i], s[i+1] = -1, -1
		}
	}
}

// each puts matches in found, one by one, until visit reports false. visit may run Python.
func (c *cursor) each(t *o.Thread, m mode, found spans, visit func() bool) {
	isWanted := true
	step := func() bool {
		c.at, c.isAdvancing = found[1], found[0] == found[1]
		t.Tick()
		isWanted = visit()
		return isWanted
	}
	for isWanted && c.at <= c.endpos {
		runes, v := c.input(t, m)
		isExhausted := true
		// regexp2 goes on by itself while its next search is the one that Python would make.
		err := c.pattern.program(t, v).FindRunesMatches(runes, c.at, func(view regexp2.MatchView) bool {
			found.read(view)
			isExhausted = step() && !c.isAdvancing && v.mode&advancing == 0 && c.isIntact()
			return isExhausted
		})
		if err != nil {
			c.pattern.programs = nil // they keep the stacks that the search has grown
		}
		if errors.Is(err, regexp2.ErrMatchTimeout) {
			var isFound bool
			if isFound, err = c.searchAside(t, m, found); isFound {
				isExhausted = false
				step()
			}
		}
		if err != nil {
			panic(o.MemoryError.New().WithHint("The pattern has too many places to backtrack to; the sandbox's memory limit is %d MiB.",
				t.MemoryLimit()>>20))
		}
		if isExhausted {
			c.at = c.endpos + 1
		}
	}
}

// isIntact reports whether the decoded text is still there: a callback may have matched another.
func (c *cursor) isIntact() bool { return c.long != nil || c.pattern.texts.short.source == c.text }

// next finds one match.
func (c *cursor) next(t *o.Thread, m mode, found spans) (isFound bool) {
	c.each(t, m, found, func() bool {
		isFound = true
		return false
	})
	return isFound
}

// searchAside never returns a timeout: it goes on until the snippet's own timer ends it.
func (c *cursor) searchAside(t *o.Thread, m mode, found spans) (bool, error) {
	t.Tick()
	runes, v := c.input(t, m)
	if c.long == nil {
		runes = slices.Clone(runes)
	}
	t.Reserve(uncountedCaptures(c.pattern.root, len(runes), false, false), 24)
	for allowed := longAttempt; ; allowed *= 2 {
		regexp := c.pattern.compile(t, v, max(briefAttempt, min(allowed, t.Env.TimeLeft())))
		at, size := c.at, len(found)
		var result spans
		var err error
		runAside(t, func() {
			err = regexp.FindRunesMatches(runes, at, func(view regexp2.MatchView) bool {
				result = make(spans, size)
				result.read(view)
				return false
			})
		})
		if !errors.Is(err, regexp2.ErrMatchTimeout) {
			return copy(found, result) > 0, err
		}
	}
}

// uncountedCaptures bounds the captures that pile up where regexp2's stack limit doesn't see them:
// in a repeat within something atomic.
func uncountedCaptures(n *node, length int, isInAtomic, isUncounted bool) (total int) {
	isInAtomic = isInAtomic || n.isAtomic()
	isUncounted = isUncounted || isInAtomic && n.kind == repeat && n.most > 1
	if n.isCapture() && isUncounted {
		total = 1
	}
	for _, child := range n.children {
		total = min(total+uncountedCaptures(child, length, isInAtomic, isUncounted), unbounded)
	}
	if n.kind == repeat {
		return saturatedProduct(total, min(n.most, max(n.least, length+1)))
	}
	return total
}
