package rank

import (
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/digest/internal/outline"
)

// maxPassageLines splits long functions, and text that declares nothing.
const maxPassageLines = 100

// Document is what ranking keeps of one version of a file. It never changes, and holds none of the file's text.
type Document struct {
	Symbols []outline.Declaration

	passages []passage
	// defined runs beside Symbols.
	defined []definition
	// The terms of the path, and of the symbols' names.
	path, names bag
}

// passage is a function with the comments above it, the head of a class, or the like.
type passage struct {
	bag
	// symbol is an index of Symbols, or -1.
	symbol int32
}

type definition struct {
	// name and parent are hashes of the exact spelling.
	name, parent term
	isLocal      bool
}

// Read takes a file apart. With no text, the file is known by its path alone.
func (r *Reader) Read(file, text string) *Document {
	d := &Document{Symbols: outline.Symbols(file, text)}
	d.path = r.bagOf(strings.TrimSuffix(file, path.Ext(file)))
	d.defined = make([]definition, len(d.Symbols))
	functionEnd := 0
	for i := range d.Symbols {
		symbol := &d.Symbols[i]
		symbol.Name, symbol.Kind = strings.Clone(symbol.Name), strings.Clone(symbol.Kind)
		symbol.Parent, symbol.Signature = strings.Clone(symbol.Parent), strings.Clone(symbol.Signature)
		d.defined[i] = definition{hash(symbol.Name), hash(symbol.Parent), symbol.Line <= functionEnd}
		if symbol.Kind == outline.Function || symbol.Kind == outline.Method {
			functionEnd = max(functionEnd, symbol.EndLine)
		}
		r.add(symbol.Name)
	}
	d.names = r.bag()
	r.readPassages(d, text)
	return d
}

// moduleOf is a path as an import spells it: without the extension, or a name such as __init__ that stands for its folder.
func moduleOf(file string) string {
	folder, name := path.Split(strings.TrimSuffix(file, path.Ext(file)))
	if folder != "" && (name == "__init__" || name == "index" || name == "mod") {
		return strings.TrimSuffix(folder, "/")
	}
	return folder + name
}

func (r *Reader) readPassages(d *Document, text string) {
	// starts holds each line's offset, by its number.
	starts := []int{0}
	offset := 0
	for line := range strings.Lines(text) {
		starts, offset = append(starts, offset), offset+len(line)
	}
	starts = append(starts, offset)
	lastLine, from, owner := len(starts)-2, 1, -1
	readUpTo := func(end int) {
		for from < end {
			to := min(end, from+maxPassageLines)
			if owner >= 0 && from > d.Symbols[owner].EndLine {
				owner = -1
			}
			if owner >= 0 {
				r.add(d.Symbols[owner].Parent)
			}
			if filled := r.bagOf(text[starts[from]:starts[to]]); filled.length > 0 {
				d.passages = append(d.passages, passage{filled, int32(owner)})
			}
			from = to
		}
	}
	floor := 0
	for i, symbol := range d.Symbols {
		if d.defined[i].isLocal || symbol.Line > lastLine {
			continue
		}
		first := symbol.Line
		for first-1 > floor && strings.TrimSpace(text[starts[first-1]:starts[first]]) != "" {
			first--
		}
		readUpTo(first)
		if owner, floor = i, symbol.Line; i+1 == len(d.Symbols) || d.Symbols[i+1].Line > symbol.EndLine {
			floor = symbol.EndLine
		}
	}
	readUpTo(lastLine + 1)
}

// Sieve gives a test that is false only of a document that nowhere has the name.
func (r *Reader) Sieve(name string) func(*Document) bool {
	var wanted []term
	for _, word := range wordsOf(name) {
		wanted = append(wanted, r.spell(word).terms...)
	}
	return func(d *Document) bool {
		return len(wanted) == 0 || slices.ContainsFunc(d.passages, func(p passage) bool { return p.has(wanted[0]) })
	}
}
