package digest

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/digest/internal/outline"
	"github.com/periscope/periscope/digest/internal/rank"
	"github.com/periscope/periscope/facts/view"
)

const (
	// maxOutlineBytes of source make some 130 MB of tokens.
	maxOutlineBytes = 16 << 20
	maxFindings     = 10_000
	// maxLineBytes keeps a reference in a minified file readable.
	maxLineBytes = 500
)

// Symbol is a declaration. Its lines count from 1, and leave out the comments and annotations above it.
type Symbol struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Signature string `json:"signature"`
	Line      int    `json:"line"`
	EndLine   int    `json:"end_line"`
	// Parent names the symbol that it belongs to.
	Parent *string `json:"parent"`
}

func symbolOf(declaration outline.Declaration) Symbol {
	symbol := Symbol{declaration.Name, declaration.Kind, clip(declaration.Signature, maxSignatureBytes), declaration.Line, declaration.EndLine, nil}
	if declaration.Parent != "" {
		symbol.Parent = &declaration.Parent
	}
	return symbol
}

// Outline is the symbols of one file, in the order of their lines.
type Outline struct {
	// Language is nil for a file in no language that has outlines.
	Language    *string  `json:"language"`
	Symbols     []Symbol `json:"symbols"`
	IsTruncated bool     `json:"is_truncated"`
}

// ReadOutline outlines the first 16 MiB of a file.
func ReadOutline(ctx context.Context, files *view.View, path string) (Outline, error) {
	text, isCut, err := readText(ctx, files, path, maxOutlineBytes)
	if errors.Is(err, errBinary) {
		return Outline{}, nil
	}
	language := outline.Language(path, text)
	if err != nil || language == "" {
		return Outline{}, err
	}
	found := Outline{Language: &language, IsTruncated: isCut}
	for _, declaration := range outline.Symbols(path, wholeLines(text, isCut)) {
		found.Symbols = append(found.Symbols, symbolOf(declaration))
	}
	return found, nil
}

// Definition is a symbol with its file.
type Definition struct {
	Path string `json:"path"`
	Symbol
}

// Reference is a line of code that uses a name.
type Reference struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Within is the innermost symbol around it, as Parent.name if that has a parent.
	Within *string `json:"within"`
}

// Occurrences is where a name is defined and used, by path and line.
type Occurrences struct {
	Definitions []Definition `json:"definitions"`
	References  []Reference  `json:"references"`
	IsTruncated bool         `json:"is_truncated"`
	// Gaps says what was left out.
	Gaps []string `json:"-"`
}

// symbolName is what FindSymbol looks for. Without types, a parent can narrow only the definitions.
type symbolName struct{ whole, parent, last string }

func parseSymbolName(name string) symbolName {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == ':' || r == '\\' })
	for i, part := range parts {
		parts[i] = outline.PlainName(part)
	}
	// Ruby writes Cart#total, and JavaScript Cart.#total.
	if last := len(parts) - 1; last >= 0 && strings.IndexByte(parts[last], '#') > 0 {
		parts = strings.Split(parts[last], "#")
	}
	if len(parts) < 2 {
		name = outline.PlainName(name)
		return symbolName{whole: name, last: name}
	}
	return symbolName{name, parts[len(parts)-2], parts[len(parts)-1]}
}

func (n symbolName) isDefinedBy(file string, declaration outline.Declaration) bool {
	if declaration.Name == n.whole {
		return true
	}
	// The parent may be a module, as in cart.total, which its file or its folder names.
	isInModule := declaration.Depth == 0 && declaration.Kind != outline.Method &&
		(strings.TrimSuffix(path.Base(file), path.Ext(file)) == n.parent || path.Base(path.Dir(file)) == n.parent)
	return declaration.Name == n.last && (declaration.Parent == n.parent || isInModule)
}

// FindSymbol finds a name, or Parent.name, in all of the workspace's code.
func (x *Index) FindSymbol(ctx context.Context, files *view.View, name string) (Occurrences, error) {
	now, err := x.refresh(ctx, files, nil)
	if err != nil {
		return Occurrences{}, err
	}
	wanted := parseSymbolName(name)
	mayHave := rank.NewReader().Sieve(wanted.last)
	var candidates []int
	for i, e := range now.entries {
		file := now.files[i]
		if !file.isSymlink && (outline.Supports(file.path) || mayBeScript(file)) && (!e.isWhole || mayHave(e.document)) {
			candidates = append(candidates, i)
		}
	}
	var all Occurrences
	var partial []string
	// Batches bound the memory that a very common name takes.
	for batch := range slices.Chunk(candidates, 256) {
		found := make([]Occurrences, len(batch))
		inParallel(ctx, len(batch), func() func(int) {
			return func(job int) { found[job] = now.occurrencesIn(batch[job], wanted, len(all.References) <= maxFindings) }
		})
		for job, inFile := range found {
			all.Definitions, all.References = appendBounded(all.Definitions, inFile.Definitions), appendBounded(all.References, inFile.References)
			if inFile.IsTruncated {
				partial = append(partial, now.files[batch[job]].path)
			}
		}
	}
	if now.isTruncated {
		all.Gaps = append(all.Gaps, tooManyFiles)
	}
	if len(partial) > 0 {
		all.Gaps = append(all.Gaps, "could not read all of "+examples(partial))
	}
	if len(all.Definitions) > maxFindings {
		all.Definitions, all.Gaps = all.Definitions[:maxFindings], append(all.Gaps, "only the first 10,000 definitions are given")
	}
	if len(all.References) > maxFindings {
		all.References, all.Gaps = all.References[:maxFindings], append(all.Gaps, "only the first 10,000 references are given")
	}
	all.IsTruncated = len(all.Gaps) > 0
	return all, ctx.Err()
}

// appendBounded keeps one more than is given out, to show that there are more.
func appendBounded[T any](all, more []T) []T {
	return append(all, more[:min(len(more), maxFindings+1-len(all))]...)
}

func (s *snapshot) occurrencesIn(file int, wanted symbolName, wantsReferences bool) (found Occurrences) {
	name := s.files[file].path
	text, isCut, err := s.readText(name, maxOutlineBytes)
	found.IsTruncated = isCut || err != nil && !errors.Is(err, errBinary) && !errors.Is(err, fs.ErrNotExist)
	// An operator's name may be written with a space.
	if text = wholeLines(text, isCut); !strings.Contains(text, wanted.last) && !strings.HasPrefix(wanted.last, "operator") {
		return found
	}
	symbols := s.entries[file].document.Symbols
	if !s.entries[file].isWhole {
		symbols = outline.Symbols(name, text)
	}
	// declared counts the uses on each line that are declarations.
	declared := map[int]int{}
	word := wanted.last
	for _, declaration := range symbols {
		if wanted.isDefinedBy(name, declaration) {
			found.Definitions = append(found.Definitions, Definition{name, symbolOf(declaration)})
		}
		if declaration.Name == wanted.last || declaration.Name == wanted.whole {
			declared[declaration.NameLine]++
		}
	}
	if !wantsReferences {
		return found
	}
	// In a shell script, shop::deploy is one word.
	if outline.Language(name, text) == "shell" {
		word = wanted.whole
	}
	var lines []int
	for _, line := range outline.Uses(name, text, word) {
		if declared[line]--; declared[line] == -1 {
			lines = append(lines, line)
		}
	}
	found.References = referencesAt(name, text, lines, symbols)
	return found
}

func referencesAt(name, text string, lines []int, symbols []outline.Declaration) (references []Reference) {
	var around []outline.Declaration
	number := 0
	for line := range strings.Lines(text) {
		if len(references) == len(lines) {
			break
		}
		if number++; number != lines[len(references)] {
			continue
		}
		for len(symbols) > 0 && symbols[0].Line <= number {
			around, symbols = append(around, symbols[0]), symbols[1:]
		}
		around = slices.DeleteFunc(around, func(symbol outline.Declaration) bool { return symbol.EndLine < number })
		reference := Reference{Path: name, Line: number, Text: strings.Clone(clip(strings.TrimRight(line, "\r\n"), maxLineBytes))}
		if len(around) > 0 {
			innermost := around[len(around)-1]
			reference.Within = new(strings.TrimPrefix(innermost.Parent+"."+innermost.Name, "."))
		}
		references = append(references, reference)
	}
	return references
}
