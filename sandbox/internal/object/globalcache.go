package object

// GlobalCache reads and writes one global variable for compiled code. It remembers where the value
// is, for as long as the globals keep their keys.
type GlobalCache struct {
	// place is the value in the globals' entry, or a builtin's. It is valid while version is the table's.
	place     *Value
	table     *table
	version   uint32
	isBuiltin bool
	globals   *Dict
	name      *Str
	read      func(*Frame) Value
}

// NewGlobalCache returns the cache for a name.
func NewGlobalCache(globals *Dict, name *Str) *GlobalCache {
	table := globals.storage()
	// Or else a stale place would keep every variable's old value alive.
	table.isWatched = true
	return &GlobalCache{globals: globals, table: table, version: table.version - 1, name: name}
}

// Reader returns what gives the variable, or the builtin of its name, or raises NameError.
func (g *GlobalCache) Reader(t *Thread) func(*Frame) Value {
	if g.read == nil {
		g.read = func(*Frame) Value {
			if g.version == g.table.version {
				if v := *g.place; v != nil {
					return v
				}
			}
			return g.find(t)
		}
	}
	return g.read
}

func (g *GlobalCache) find(t *Thread) Value {
	if t.IsPlain {
		defer func() { g.version = g.table.version - 1 }()
	}
	if i := g.table.findText(g.name.text, g.name.Hash()); i >= 0 {
		g.place, g.version, g.isBuiltin = &g.table.entries[i].value, g.table.version, false
		return *g.place
	}
	place, isStable := t.Env.Builtin(g.name.text, g.globals)
	if place == nil {
		panic(UndefinedName(g.name.text))
	}
	if isStable {
		g.place, g.version, g.isBuiltin = place, g.table.version, true
	}
	return *place
}

// NewWatchedDict returns a dict whose values may be read through Place.
func NewWatchedDict() *Dict { return &Dict{table: table{isWatched: true}} }

// Place returns where a watched dict has a key's value, or nil. Once the value is elsewhere, the place holds nil.
func (d *Dict) Place(key string) *Value {
	tb := d.storage()
	if i := tb.findText(key, hashText(key)); i >= 0 {
		return &tb.entries[i].value
	}
	return nil
}

// UndefinedName is the NameError for a name.
func UndefinedName(name string) *Exception {
	e := NameError.Errorf("name '%s' is not defined", name)
	e.SetField("name", NewStr(name))
	return e
}

// Set sets the variable.
func (g *GlobalCache) Set(t *Thread, v Value) {
	if g.version == g.table.version && !g.isBuiltin {
		*g.place = v
		return
	}
	g.globals.Set(t, g.name, v)
	g.find(t)
}

// Delete removes the variable, or raises NameError.
func (g *GlobalCache) Delete(t *Thread) {
	if g.globals.Delete(t, g.name) == nil {
		panic(UndefinedName(g.name.text))
	}
}
