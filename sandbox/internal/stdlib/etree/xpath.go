package etree

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// defineSearches defines find and its kin. start gives the element to search from, and may adjust the path in a[0].
func defineSearches(c *o.Class, start func(t *o.Thread, self o.Value, a []o.Value) o.Value) {
	define := func(signature string, result func(t *o.Thread, found *o.List, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			s := search{t: t, root: start(t, self, a), namespaces: a[len(a)-1]}
			return result(t, s.run(o.Text(a[0], "path")), a)
		})
	}
	define("findall(path, namespaces=None)", func(_ *o.Thread, found *o.List, _ []o.Value) o.Value { return found })
	define("iterfind(path, namespaces=None)", func(t *o.Thread, found *o.List, _ []o.Value) o.Value { return t.IterValue(found) })
	define("find(path, namespaces=None)", func(_ *o.Thread, found *o.List, _ []o.Value) o.Value {
		if len(found.Items) == 0 {
			return o.None
		}
		return found.Items[0]
	})
	define("findtext(path, default=None, namespaces=None)", func(_ *o.Thread, found *o.List, a []o.Value) o.Value {
		if len(found.Items) == 0 {
			return a[1]
		} else if text := elementOf(found.Items[0]).text; text != o.None {
			return text
		}
		return o.NewStr("")
	})
	o.Method(c, "iter(tag=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return iterate(t, start(t, self, nil), a[0]) })
}

// search applies each step of a path as it reads it.
type search struct {
	t                *o.Thread
	root, namespaces o.Value
	rest             string
	selected         *o.List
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

// descend selects, below each selected element, those of its candidates that have the name.
func (s *search) descend(name string, candidates func(o.Value) o.Value) {
	next := o.NewList(nil)
	for _, v := range s.selected.Items {
		for candidate := range s.t.Each(candidates(v)) {
			if hasName(s.t, candidate, name) {
				next.Append(s.t, candidate)
			}
		}
	}
	s.selected = next
}

func (s *search) keep(test func(o.Value) bool) {
	var kept []o.Value
	for _, v := range s.selected.Items {
		if s.t.Tick(); test(v) {
			kept = append(kept, v)
		}
	}
	s.selected = o.NewList(kept)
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
	for i, v := range s.selected.Items {
		s.selected.Items[i] = s.parentOf(v)
	}
	seen := map[o.Value]bool{nil: true}
	s.keep(func(parent o.Value) bool {
		isNew := !seen[parent]
		seen[parent] = true
		return isNew
	})
}

func (s *search) run(path string) *o.List {
	if strings.HasPrefix(path, "/") {
		panic(o.SyntaxError.Errorf("cannot use absolute path on element"))
	} else if path == "" {
		return o.NewList(nil)
	} else if strings.HasSuffix(path, "/") {
		path += "*"
	}
	s.rest, s.selected = path, o.NewList([]o.Value{s.root})
	if s.namespaces == o.None && !strings.ContainsAny(path, "/*[@.") {
		// A bare tag is taken as it is, colons and spaces too.
		s.rest = ""
		s.descend(path, childrenOf)
	}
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
		s.descend(s.takeName(false), func(v o.Value) o.Value {
			below := iterate(s.t, v, o.None)
			below.Next(s.t)
			return below
		})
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
		s.descend(name, childrenOf)
	}
}

func childrenOf(v o.Value) o.Value { return &elementOf(v).children }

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
