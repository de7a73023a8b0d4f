package tomllib

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// About how many bytes each takes.
const tableSize, valueSize = 256, 32

// table is a dict that later statements may add to.
type table struct {
	dict *o.Dict
	// open holds the tables in it that may still grow: for an array of tables, the last.
	open map[string]*table
	// isDeclared is set by a header, isDotted by a dotted key.
	isDeclared, isDotted bool
}

func (p *parser) newTable() *table {
	p.account(tableSize)
	return &table{dict: o.NewDict(), open: map[string]*table{}}
}

// follow returns the open tables along a path, and whether it then meets an inline table or an array.
func (tb *table) follow(path []string) (passed []*table, isSealed bool) {
	for _, name := range path {
		if tb.open[name] == nil {
			return passed, isContainer(tb.dict.GetString(name))
		}
		tb = tb.open[name]
		passed = append(passed, tb)
	}
	return passed, false
}

func isContainer(v o.Value) bool {
	return v != nil && (o.IsInstance(v, o.DictClass) || o.IsInstance(v, o.ListClass))
}

func (p *parser) overwriting() *o.Exception { return p.fail("Cannot overwrite a value") }

func (p *parser) shown(path []string) string { return p.t.Repr(o.TupleOf(o.NewStrList(path).Items)) }

func (p *parser) refuseSealed(tb *table, header, path []string) {
	if _, isSealed := tb.follow(path); isSealed {
		panic(p.fail("Cannot mutate immutable namespace %s", p.shown(slices.Concat(header, path))))
	}
}

// descend returns the table at a path, making those that are missing.
func (p *parser) descend(tb *table, path []string, isDotted bool) *table {
	for _, name := range path {
		if tb.open[name] == nil {
			if tb.dict.GetString(name) != nil {
				panic(p.overwriting())
			}
			tb.open[name] = p.newTable()
			tb.dict.SetString(name, tb.open[name].dict)
		}
		tb = tb.open[name]
		tb.isDotted = tb.isDotted || isDotted
	}
	return tb
}

func (p *parser) document() *o.Dict {
	root := p.newTable()
	current, header := root, []string(nil)
	for p.skipEmptyLines(); !p.isAtEnd(); p.skipEmptyLines() {
		switch {
		case p.take("[["):
			header = p.key()
			current = p.appendTable(root, header)
		case p.take("["):
			header = p.key()
			current = p.declareTable(root, header)
		case p.seesAny(bareKey + `"'`):
			p.assign(current, header)
		default:
			panic(p.fail("Invalid statement"))
		}
		if p.skipToLineEnd(); !p.isAtEnd() && !p.sees("\n") {
			panic(p.fail("Expected newline or end of document after a statement"))
		}
	}
	return root.dict
}

func (p *parser) key() (path []string) {
	for hasMore := true; hasMore; hasMore = p.take(".") {
		switch p.takeAny(blanks); {
		case len(path) == o.MaxDepth:
			panic(o.RecursionError.Errorf("maximum recursion depth exceeded"))
		case p.seesAny(bareKey):
			path = append(path, p.takeAny(bareKey))
		case p.seesAny(`"'`):
			path = append(path, p.quoted(false))
		default:
			panic(p.fail("Invalid initial character for a key part"))
		}
		p.takeAny(blanks)
	}
	return path
}

func (p *parser) declareTable(root *table, path []string) *table {
	passed, isSealed := root.follow(path)
	if last := len(path) - 1; isSealed || len(passed) > last && (passed[last].isDeclared || passed[last].isDotted) {
		panic(p.fail("Cannot declare %s twice", p.shown(path)))
	}
	declared := p.descend(root, path, false)
	if declared.isDeclared = true; !p.take("]") {
		panic(p.fail("Expected ']' at the end of a table declaration"))
	}
	return declared
}

func (p *parser) appendTable(root *table, path []string) *table {
	p.refuseSealed(root, nil, path)
	parent, name := p.descend(root, path[:len(path)-1], false), path[len(path)-1]
	list, ok := parent.dict.SetDefault(p.t, o.NewStr(name), o.NewList(nil)).(*o.List)
	if !ok {
		panic(p.overwriting())
	} else if !p.take("]]") {
		panic(p.fail("Expected ']]' at the end of an array declaration"))
	}
	added := p.newTable()
	added.isDeclared, parent.open[name] = true, added
	list.Append(p.t, added.dict)
	return added
}

func (p *parser) pair() (parents []string, name string, value o.Value) {
	path := p.key()
	if !p.take("=") {
		panic(p.fail("Expected '=' after a key in a key/value pair"))
	}
	p.takeAny(blanks)
	return path[:len(path)-1], path[len(path)-1], p.value()
}

func (p *parser) assign(current *table, header []string) {
	parents, name, value := p.pair()
	passed, _ := current.follow(parents)
	if i := slices.IndexFunc(passed, func(tb *table) bool { return tb.isDeclared }); i >= 0 {
		panic(p.fail("Cannot redefine namespace %s", p.shown(slices.Concat(header, parents[:i+1]))))
	}
	p.refuseSealed(current, header, parents)
	owner := p.descend(current, parents, true).dict
	if owner.GetString(name) != nil {
		panic(p.overwriting())
	}
	owner.SetString(name, value)
}

func (p *parser) inlineTable() o.Value {
	inline := p.newTable()
	if p.takeAny(blanks); p.take("}") {
		return inline.dict
	}
	for {
		parents, name, value := p.pair()
		p.refuseSealed(inline, nil, append(parents, name))
		owner := p.descend(inline, parents, true).dict
		if owner.GetString(name) != nil {
			panic(p.fail("Duplicate inline table key %s", p.t.Repr(o.NewStr(name))))
		}
		owner.SetString(name, value)
		if p.takeAny(blanks); p.take("}") {
			return inline.dict
		} else if !p.take(",") {
			panic(p.fail("Unclosed inline table"))
		}
	}
}
