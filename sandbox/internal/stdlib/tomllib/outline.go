package tomllib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// key is where a document names something.
type key struct {
	// brackets is 1 for a table's header, 2 for an array's, and 0 before an equals sign.
	brackets int
	// parts counts the names between its dots.
	parts int
	// owner numbers the inline table around it, from 1 in the order of the document, or is 0.
	owner      int
	start, end int
}

// outline is what the library doesn't report. Faults of syntax are left for the library to find.
type outline struct {
	document document
	keys     []key
	floats   []string
}

// scope is the current table, or an open array or inline table.
type scope struct {
	isArray bool
	owner   int
	// pathBytes and pathParts measure the full name of the scope, which the library copies for each key in it.
	pathBytes, pathParts int
}

type outliner struct {
	outline
	t            *o.Thread
	scopes       []scope
	inlineTables int
	// cost estimates the bytes that the library will allocate.
	cost int
}

const bytesPerCharacter, bytesPerPathPart = 32, 64

func outlineOf(t *o.Thread, d document) *outline {
	r := outliner{outline: outline{document: d}, t: t, scopes: []scope{{}}, cost: len(d) * bytesPerCharacter}
	t.Reserve(r.cost, 1)
	if strings.HasPrefix(string(d), "\ufeff") {
		panic(d.fault(0, "Invalid statement"))
	}
	wantsKey, previous := true, byte(0)
	for at := 0; at < len(d); {
		t.Tick()
		c, start, current := d[at], at, r.scopes[len(r.scopes)-1]
		switch at++; {
		case c == ' ' || c == '\t':
			continue
		case c == '\n' && current.owner != 0 && previous != '{' && previous != ',':
			panic(d.fault(start, "Unclosed inline table"))
		case c == '\n' && current.owner != 0 || c == '}' && previous == ',':
			panic(d.fault(start, "Invalid initial character for a key part"))
		case c == '\n':
			wantsKey = !current.isArray
		case c == '#':
			at = r.skipUntil(at, "\n")
		case c == ',':
			wantsKey = current.owner != 0
		case c == ']' || c == '}':
			r.scopes, wantsKey = r.scopes[:max(1, len(r.scopes)-1)], false
		case wantsKey:
			at, wantsKey = r.key(start), false
		case c == '[' || c == '{':
			r.open(c == '[')
			wantsKey = c == '{'
		case c == '"' || c == '\'':
			at = r.skipString(start)
		case c != '=':
			at = r.skipUntil(at, " \t\n,]}#[{\"'")
			r.scalar(start, at)
		}
		previous = c
	}
	return &r.outline
}

func (r *outliner) skipUntil(at int, stops string) int {
	if length := strings.IndexAny(string(r.document[at:]), stops); length >= 0 {
		return at + length
	}
	return len(r.document)
}

func (r *outliner) skipString(at int) int {
	text := string(r.document)
	quote, closer := text[at], text[at:at+1]
	if triple := strings.Repeat(closer, 3); strings.HasPrefix(text[at:], triple) {
		closer = triple
	}
	for at += len(closer); at < len(text) && !strings.HasPrefix(text[at:], closer); at++ {
		if quote == '"' && text[at] == '\\' && at+1 < len(text) {
			if at++; text[at] == 'e' || text[at] == 'x' {
				panic(r.document.fault(at+1, `Unescaped '\' in a string`))
			}
		} else if text[at] == '\n' && len(closer) == 1 {
			return at
		}
	}
	// A long string may end in quotes of its own.
	for at += len(closer); len(closer) == 3 && at < len(text) && text[at] == quote; {
		at++
	}
	return min(at, len(text))
}

func (r *outliner) key(at int) int {
	d, current := r.document, &r.scopes[len(r.scopes)-1]
	k := key{parts: 1, owner: current.owner, start: at}
	for ; at < len(d) && d[at] == '['; at++ {
		k.brackets++
	}
	for at = r.skipUntil(at, "=]\n.\"'"); at < len(d) && strings.IndexByte(`."'`, d[at]) >= 0; at = r.skipUntil(at, "=]\n.\"'") {
		if d[at] == '.' {
			k.parts++
			at++
		} else {
			at = r.skipString(at)
		}
	}
	k.end = at
	r.keys = append(r.keys, k)
	if k.brackets > 0 {
		*current = scope{pathBytes: k.end - k.start, pathParts: k.parts}
	}
	r.charge(*current, k)
	return max(at, k.start+1)
}

func (r *outliner) charge(s scope, k key) {
	if s.pathParts+k.parts+len(r.scopes) > o.MaxDepth {
		panic(o.RecursionError.Errorf("maximum recursion depth exceeded"))
	}
	r.cost += k.parts * (s.pathBytes + k.end - k.start + bytesPerPathPart*(s.pathParts+k.parts))
	r.t.Reserve(r.cost, 1)
}

func (r *outliner) open(isArray bool) {
	inner := r.scopes[len(r.scopes)-1]
	if !inner.isArray && len(r.keys) > 0 {
		k := r.keys[len(r.keys)-1]
		inner.pathBytes, inner.pathParts = inner.pathBytes+k.end-k.start, inner.pathParts+k.parts
	}
	if inner.isArray, inner.owner = isArray, 0; !isArray {
		r.inlineTables++
		inner.owner = r.inlineTables
	}
	r.charge(inner, key{parts: 1})
	r.scopes = append(r.scopes, inner)
}

func (r *outliner) scalar(start, end int) {
	literal := string(r.document[start:end])
	if hours := strings.IndexByte(literal, ':'); hours >= 0 {
		if hours+3 >= len(literal) || literal[hours+3] != ':' {
			panic(r.document.fault(start+hours, "Expected newline or end of document after a statement"))
		}
	} else if digits := strings.TrimLeft(literal, "+-"); digits == "inf" || digits == "nan" ||
		strings.ContainsAny(digits, ".eE") && strings.Trim(digits, "0123456789_.eE+-") == "" {
		r.floats = append(r.floats, literal)
	}
}
