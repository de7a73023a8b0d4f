package pathlib

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/fnmatch"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
)

func withName(t *o.Thread, self o.Value, p *path, name string) o.Value {
	if name == "" || name == "." || strings.Contains(p.portable(name), "/") {
		panic(o.ValueError.Errorf("Invalid name %s", t.Repr(o.NewStr(name))))
	}
	requireName(t, self, p)
	return derive(t, self, p.anchor, append(slices.Clone(p.names[:len(p.names)-1]), name))
}

func requireName(t *o.Thread, self o.Value, p *path) {
	if len(p.names) == 0 {
		panic(o.ValueError.Errorf("%s has an empty name", t.Repr(self)))
	}
}

func defineRenaming(c *o.Class) {
	method(c, "with_name(name)", func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value {
		return withName(t, self, p, o.Text(a[0], "with_name() argument"))
	})
	method(c, "with_stem(stem)", func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value {
		stem := o.Text(a[0], "with_stem() argument")
		_, suffix := p.splitName()
		if stem == "" && suffix != "" {
			panic(o.ValueError.Errorf("%s has a non-empty suffix", t.Repr(self)))
		}
		return withName(t, self, p, stem+suffix)
	})
	method(c, "with_suffix(suffix)", func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value {
		suffix := o.Text(a[0], "with_suffix() argument")
		if requireName(t, self, p); suffix == "." || suffix != "" && suffix[0] != '.' {
			panic(o.ValueError.Errorf("Invalid suffix %s", t.Repr(a[0])))
		}
		stem, _ := p.splitName()
		return withName(t, self, p, stem+suffix)
	})
}

func defineRelations(c *o.Class) {
	// compare also counts the names that the two start with alike.
	compare := func(t *o.Thread, p *path, a []o.Value) (base *path, hasSameAnchor bool, shared int) {
		base = p.parse(t, slices.Concat(a[:1], a[1].(*o.Tuple).Items)...)
		if x, y := p.folded(), base.folded(); x.anchor == y.anchor {
			return base, true, posixpath.SharedLength(x.names, y.names)
		}
		return base, false, 0
	}
	method(c, "is_relative_to(other, /, *more)", func(t *o.Thread, _ o.Value, p *path, a []o.Value) o.Value {
		base, hasSameAnchor, shared := compare(t, p, a)
		return o.Bool(hasSameAnchor && shared == len(base.names))
	})
	method(c, "relative_to(other, /, *more, walk_up=False)", func(t *o.Thread, self o.Value, p *path, a []o.Value) o.Value {
		base, hasSameAnchor, shared := compare(t, p, a)
		shown := func(p *path) string { return t.Repr(o.NewStr(p.String())) }
		switch {
		case (!hasSameAnchor || shared < len(base.names)) && !t.Truth(a[2]):
			panic(o.ValueError.Errorf("%s is not in the subpath of %s", shown(p), shown(base)))
		case slices.Contains(base.names[shared:], ".."):
			panic(o.ValueError.Errorf("'..' segment in %s cannot be walked", shown(base)))
		case !hasSameAnchor:
			panic(o.ValueError.Errorf("%s and %s have different anchors", shown(p), shown(base)))
		}
		return derive(t, self, "", append(slices.Repeat([]string{".."}, len(base.names)-shared), p.names[shared:]...))
	})
}

// matcher compiles the pattern for one name.
func (p *path) matcher(t *o.Thread, pattern string, caseSensitive o.Value) func(name string) bool {
	fold := strings.ToLower
	if caseSensitive == o.None && !p.isWindows() || t.Truth(caseSensitive) {
		fold = func(text string) string { return text }
	}
	compiled := fnmatch.Compile(t, fold(pattern))
	return func(name string) bool {
		// No wildcard stands for a separator in an anchor.
		if strings.Count(p.portable(name), "/") != strings.Count(p.portable(pattern), "/") {
			return false
		}
		return (name != "" || pattern != "*") && compiled.Match(t, fold(name))
	}
}

// fullMatch keeps, for each count of names, whether the pattern so far can end there.
func (p *path) fullMatch(t *o.Thread, patterns []string, caseSensitive o.Value) bool {
	names := p.segments("")
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for i, pattern := range patterns {
		t.Tick()
		next := make([]bool, len(reached))
		switch first := slices.Index(reached, true); {
		case first < 0:
			return false
		case pattern == "**" && i == len(patterns)-1:
			return first < len(names)
		case pattern == "**":
			for end := first; end < len(next); end++ {
				// The empty name before the root is not enough to stand for a directory.
				next[end] = reached[end] || end > first+1 || names[first] != ""
			}
		default:
			matches := p.matcher(t, pattern, caseSensitive)
			for end, name := range names {
				t.Tick()
				next[end+1] = reached[end] && matches(name)
			}
		}
		reached = next
	}
	return reached[len(names)]
}

func defineMatching(c *o.Class) {
	method(c, "full_match(pattern, *, case_sensitive=None)", func(t *o.Thread, _ o.Value, p *path, a []o.Value) o.Value {
		return o.Bool(p.fullMatch(t, p.parse(t, a[0]).segments(""), a[1]))
	})
	method(c, "match(path_pattern, *, case_sensitive=None)", func(t *o.Thread, _ o.Value, p *path, a []o.Value) o.Value {
		pattern := p.parse(t, a[0])
		names, patterns := p.parts(), pattern.parts()
		skipped := len(names) - len(patterns)
		if len(patterns) == 0 {
			panic(o.ValueError.Errorf("empty pattern"))
		} else if skipped < 0 || skipped > 0 && pattern.anchor != "" {
			return o.False
		}
		for i, name := range names[skipped:] {
			if !p.matcher(t, patterns[i], a[1])(name) {
				return o.False
			}
		}
		return o.True
	})
}

// parents is the sequence of a path's ancestors.
type parents struct {
	owner o.Value
	of    path
}

func (*parents) Type() *o.Type { return parentsClass.AsType() }

func (s *parents) at(t *o.Thread, index int) o.Value {
	return derive(t, s.owner, s.of.anchor, s.of.names[:len(s.of.names)-1-index])
}

func defineParents(c *o.Class) {
	o.Method(c, "def __len__()", func(_ *o.Thread, s *parents, _ []o.Value) o.Value { return o.Int(len(s.of.names)) })
	o.Method(c, "def __repr__()", func(_ *o.Thread, s *parents, _ []o.Value) o.Value {
		return o.NewStr("<" + o.ClassOf(s.owner).Name + ".parents>")
	})
	o.Method(c, "def __getitem__(idx)", func(t *o.Thread, s *parents, a []o.Value) o.Value {
		if _, ok := a[0].(*o.Slice); ok {
			return t.GetItem(o.TupleOf(t.Collect(s)), a[0])
		}
		index, count := t.ClampedIndex(t.IndexValue(a[0])), len(s.of.names)
		if index >= count || index < -count {
			panic(o.IndexError.New(a[0]))
		}
		return s.at(t, (index+count)%count)
	})
	for _, name := range []string{"index", "count"} {
		o.VariadicMethod(c, name, func(t *o.Thread, s *parents, args []o.Value, names []string) o.Value {
			return t.Invoke(t.GetAttr(o.TupleOf(t.Collect(s)), name), nil, args, names)
		})
	}
}
