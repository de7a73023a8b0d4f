package etree

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// defineSearches defines find and its kin. start gives the element to search from, and may adjust the path in a[0].
func defineSearches(c *o.Class, start func(t *o.Thread, self o.Value, a []o.Value) o.Value) {
	define := func(signature string, result func(t *o.Thread, found selection, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			root, namespaces := start(t, self, a), a[len(a)-1]
			path := o.Text(a[0], "path")
			if namespaces == o.None && isBareTag(path) {
				return result(t, childrenNamed(t, root, path), a)
			}
			s := search{t: t, root: root, namespaces: namespaces}
			return result(t, s.read(path), a)
		})
	}
	define("findall(path, namespaces=None)", func(t *o.Thread, found selection, _ []o.Value) o.Value {
		all := o.NewList(nil)
		for v := found(); v != nil; v = found() {
			all.Append(t, v)
		}
		return all
	})
	define("iterfind(path, namespaces=None)", func(_ *o.Thread, found selection, _ []o.Value) o.Value {
		return o.NewIterator(iteratorClass, found)
	})
	define("find(path, namespaces=None)", func(_ *o.Thread, found selection, _ []o.Value) o.Value { return o.OrNone(found()) })
	define("findtext(path, default=None, namespaces=None)", func(_ *o.Thread, found selection, a []o.Value) o.Value {
		first := found()
		if first == nil {
			return a[1]
		} else if text := elementOf(first).text; text != o.None {
			return text
		}
		return o.NewStr("")
	})
	o.Method(c, "iter(tag=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return iterate(t, start(t, self, nil), a[0]) })
}

// isBareTag reports whether a path is taken as it is, colons and spaces too.
func isBareTag(path string) bool {
	for i := range len(path) {
		switch path[i] {
		case '/', '*', '[', '@', '.':
			return false
		}
	}
	return path != ""
}

// selection gives the next element, or nil at the end. It looks no further than it must, since find wants only the first.
type selection func() o.Value

func nothing() o.Value { return nil }

// search adds each step of a path to its selection as it reads it.
type search struct {
	t                *o.Thread
	root, namespaces o.Value
	rest             string
	selected         selection
	parents          map[*element]o.Value
}

func (s *search) take(token string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}

// takeName reads a tag or an attribute's name, and expands its prefix.
func (s *search) takeName(isAttribute bool) string {
	start := 0
	if strings.HasPrefix(s.rest, "{") {
		start = strings.IndexByte(s.rest, '}') + 1
	}
	end := len(s.rest)
	if length := strings.IndexAny(s.rest[start:], "/[]()@!= \t\n\r"); length >= 0 {
		end = start + length
	}
	name := s.rest[:end]
	if s.rest = s.rest[end:]; start > 0 || name == "" || name == "*" {
		return name
	}
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		prefix, local = "", name
	}
	uri := o.None
	if s.t.Truth(s.namespaces) {
		uri = s.t.CallMethod(s.namespaces, "get", o.NewStr(prefix))
	}
	if hasPrefix && uri == o.None {
		panic(o.SyntaxError.Errorf("prefix %s not found in prefix map", s.t.Repr(o.NewStr(prefix))))
	} else if !hasPrefix && (isAttribute || !s.t.Truth(uri)) {
		return name
	}
	return "{" + s.t.Str(uri) + "}" + local
}

// hasName knows the wildcards "*", "{*}name", "{uri}*" and "{}name".
func hasName(t *o.Thread, v o.Value, pattern string) bool {
	tag, ok := o.As[*o.Str](plainName(t, elementOf(v).tag))
	if pattern == "*" || !ok {
		return pattern == "*"
	} else if tag.String() == pattern {
		return true
	}
	split := func(name string) (uri, local string) {
		if end := strings.IndexByte(name, '}'); end > 0 && name[0] == '{' {
			return name[1:end], name[end+1:]
		}
		return "", name
	}
	wantedURI, wantedLocal := split(pattern)
	uri, local := split(tag.String())
	return (wantedURI == "*" || wantedURI == uri) && (wantedLocal == "*" || wantedLocal == local)
}

func childrenNamed(t *o.Thread, parent o.Value, name string) selection {
	children, position := &elementOf(parent).children, 0
	return func() o.Value {
		for position < len(children.Items) {
			t.Tick()
			child := children.Items[position]
			if position++; hasName(t, child, name) {
				return child
			}
		}
		return nil
	}
}

func descendantsNamed(t *o.Thread, ancestor o.Value, name string) selection {
	below := iterate(t, ancestor, o.None)
	below.Next(t)
	return func() o.Value {
		for {
			if v := below.Next(t); v == nil || hasName(t, v, name) {
				return v
			}
		}
	}
}

// draw counts a level, since a path may have any number of steps.
func (s *search) draw(earlier selection) o.Value {
	s.t.Enter("")
	v := earlier()
	s.t.Leave()
	return v
}

// descend selects what has the name below each selected element.
func (s *search) descend(name string, below func(*o.Thread, o.Value, string) selection) {
	parents, current := s.selected, selection(nothing)
	s.selected = func() o.Value {
		for {
			if v := current(); v != nil {
				return v
			}
			parent := s.draw(parents)
			if parent == nil {
				current = nothing
				return nil
			}
			current = below(s.t, parent, name)
		}
	}
}

// replace selects what a function gives for each selected element, unless that is nil.
func (s *search) replace(with func(o.Value) o.Value) {
	earlier := s.selected
	s.selected = func() o.Value {
		for v := s.draw(earlier); v != nil; v = s.draw(earlier) {
			if v = with(v); v != nil {
				return v
			}
		}
		return nil
	}
}

func (s *search) keep(test func(o.Value) bool) {
	s.replace(func(v o.Value) o.Value {
		if !test(v) {
			return nil
		}
		return v
	})
}

func (s *search) parentOf(v o.Value) o.Value {
	if s.parents == nil {
		s.parents = map[*element]o.Value{}
		for parent := range s.t.Each(iterate(s.t, s.root, o.None)) {
			for _, child := range elementOf(parent).children.Items {
				s.parents[elementOf(child)] = parent
			}
		}
	}
	return s.parents[elementOf(v)]
}

func (s *search) ascend() {
	s.replace(s.parentOf)
	seen := map[o.Value]bool{}
	s.keep(func(parent o.Value) bool {
		isNew := !seen[parent]
		seen[parent] = true
		return isNew
	})
}

func (s *search) read(path string) selection {
	if strings.HasPrefix(path, "/") {
		panic(o.SyntaxError.Errorf("cannot use absolute path on element"))
	} else if path == "" {
		return nothing
	} else if strings.HasSuffix(path, "/") {
		path += "*"
	}
	roots := o.NewTuple(s.root).Iter()
	s.rest, s.selected = path, func() o.Value { return roots.Next(s.t) }
	for s.rest != "" {
		s.t.Tick()
		s.step()
	}
	return s.selected
}

func (s *search) step() {
	switch {
	case s.take("//"):
		if strings.IndexAny(s.rest, "./[]()@!= ") == 0 {
			panic(o.SyntaxError.Errorf("invalid descendant"))
		}
		s.descend(s.takeName(false), descendantsNamed)
	case s.take(".."):
		s.ascend()
	case s.take("/"), s.take("."):
	case s.take("["):
		s.predicate()
	default:
		name := s.takeName(false)
		if name == "" {
			panic(o.SyntaxError.Errorf("invalid path: ElementTree's XPath has no %s", s.t.Repr(o.NewStr(s.rest))))
		}
		s.descend(name, childrenNamed)
	}
}

func (s *search) skipSpace() { s.rest = strings.TrimLeft(s.rest, spaces) }

func invalidPredicate() *o.Exception { return o.SyntaxError.Errorf("invalid predicate") }

// takeComparison reads up to the closing bracket. With no comparison, it returns nil.
func (s *search) takeComparison() (test func(o.Value) bool) {
	s.skipSpace()
	if wantsEqual := s.take("="); wantsEqual || s.take("!=") {
		if s.skipSpace(); strings.IndexAny(s.rest, `'"`) != 0 {
			panic(invalidPredicate())
		}
		var literal string
		literal, s.rest, _ = strings.Cut(s.rest[1:], s.rest[:1])
		test = func(v o.Value) bool { return s.t.Equal(v, o.NewStr(literal)) == wantsEqual }
	}
	if s.skipSpace(); !s.take("]") {
		panic(invalidPredicate())
	}
	return test
}

func (s *search) predicate() {
	s.skipSpace()
	switch {
	case strings.IndexAny(s.rest, digits+"-") == 0 || strings.HasPrefix(s.rest, "last()"):
		s.keepPosition(s.takePosition())
	case s.take("@"):
		key, test := o.NewStr(s.takeName(true)), s.takeComparison()
		s.keep(func(v o.Value) bool {
			value := elementOf(v).attributes.Get(s.t, key)
			return !o.IsNone(value) && (test == nil || test(value))
		})
	case s.take("."):
		test := s.takeComparison()
		if test == nil {
			panic(invalidPredicate())
		}
		s.keep(func(v o.Value) bool { return test(allText(s.t, v)) })
	default:
		name, test := s.takeName(false), s.takeComparison()
		if name == "" || name == "*" {
			panic(invalidPredicate())
		}
		s.keep(func(v o.Value) bool {
			for child := range s.t.Each(&elementOf(v).children) {
				if hasName(s.t, child, name) && (test == nil || test(allText(s.t, child))) {
					return true
				}
			}
			return false
		})
	}
}

// takePosition returns an index, which is negative to count from the end.
func (s *search) takePosition() int {
	text, rest, isClosed := strings.Cut(s.rest, "]")
	text, isFromEnd := strings.CutPrefix(strings.TrimRight(text, spaces), "last()")
	if s.rest = rest; isClosed && isFromEnd && text == "" {
		return -1
	}
	n, err := strconv.ParseInt(strings.TrimLeft(text, spaces), 10, 32)
	switch {
	case err != nil || !isClosed:
		panic(invalidPredicate())
	case isFromEnd && n >= 0:
		panic(o.SyntaxError.Errorf("XPath offset from last() must be negative"))
	case !isFromEnd && n < 1:
		panic(o.SyntaxError.Errorf("XPath position >= 1 expected"))
	}
	return int(n) - 1
}

// keepPosition counts among the siblings that have the same tag.
func (s *search) keepPosition(index int) {
	type group struct {
		parent o.Value
		tag    string
	}
	siblings := map[group][]o.Value{}
	s.keep(func(v o.Value) bool {
		key := group{s.parentOf(v), s.t.Str(elementOf(v).tag)}
		if key.parent == nil {
			return false
		}
		if siblings[key] == nil {
			for sibling := range s.t.Each(&elementOf(key.parent).children) {
				if s.t.Equal(elementOf(sibling).tag, elementOf(v).tag) {
					siblings[key] = append(siblings[key], sibling)
				}
			}
		}
		at, alike := index, siblings[key]
		if index < 0 {
			at += len(alike)
		}
		return at >= 0 && at < len(alike) && o.Is(alike[at], v)
	})
}
