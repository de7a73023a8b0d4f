package facts

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/periscope/periscope/facts/internal/scan"
	"github.com/periscope/periscope/facts/internal/textfile"
)

// This file finds the instructions that others lead to: those that they import, and those further down.

const (
	maxImportDepth   = 5
	maxImportedBytes = 1 << 20
	maxNested        = 200
)

// addImports adds the files that importer names as "@path". Only those of the inventory can be imported.
func (s *instructionStack) addImports(importer *instructionText, depth int) {
	for _, mention := range mentions(importer.Content) {
		name, isFound := s.findImport(importer, mention)
		if !isFound {
			// Most mentions are of people and packages.
			if mention = trimMention(mention); strings.HasSuffix(mention, ".md") {
				s.warn("%q imports %q, which is no file in reach", importer.file.Path, mention)
			}
			continue
		}
		file := InstructionFile{Scope: scopeProject, Source: sourceImport, Path: path.Join(s.workspace.Root(), name)}
		target, _ := filepath.EvalSymlinks(file.Path)
		switch {
		case slices.Contains(s.targets, target):
		case depth > maxImportDepth:
			s.warn("%q was not imported: imports go %d deep", file.Path, maxImportDepth)
		case s.importedBytes >= maxImportedBytes:
			s.IsTruncated = true
			s.warn("%q was not imported: imports stop at %d MiB", file.Path, maxImportedBytes>>20)
		default:
			content, err := s.readListed(name)
			if err != nil {
				s.warn("%q was not imported: %v", file.Path, scan.Cause(err))
				continue
			}
			s.importedBytes += len(file.Path) + len(content.Content)
			s.add(&instructionText{Text: content, file: file, target: target}, depth)
		}
	}
}

func (s *instructionStack) readListed(name string) (textfile.Text, error) {
	file, err := s.inventory().Open(name)
	if err != nil {
		return textfile.Text{}, err
	}
	defer file.Close()
	return textfile.Read(file, maxInstructionBytes)
}

func (s *instructionStack) findImport(importer *instructionText, mention string) (name string, isFound bool) {
	for _, written := range []string{mention, trimMention(mention)} {
		if written = filepath.FromSlash(written); !filepath.IsAbs(written) {
			written = filepath.Join(filepath.Dir(importer.target), written)
		}
		if name, isInside := s.workspace.below(written); isInside {
			if _, isListed := s.inventory().Lookup(name); isListed {
				return name, true
			}
		}
	}
	return "", false
}

// trimMention drops an anchor, and the punctuation of the sentence around a mention.
func trimMention(mention string) string {
	mention, _, _ = strings.Cut(mention, "#")
	return strings.TrimRight(mention, ".,;:!?)]*_")
}

// mentions lists what follows each @ that starts a word, outside code and HTML comments.
func mentions(markdown string) []string {
	if !strings.Contains(markdown, "@") {
		return nil
	}
	source, prose := []byte(markdown), []byte(markdown)
	erase := func(part text.Segment) { copy(prose[part.Start:], strings.Repeat(" ", part.Stop-part.Start)) }
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		block, isHTML := node.(*ast.HTMLBlock)
		isComment := isHTML && block.HTMLBlockType == ast.HTMLBlockType2
		if words, isText := node.(*ast.Text); isText && node.Parent().Kind() == ast.KindCodeSpan {
			erase(words.Segment)
		} else if isComment || node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock {
			for i := range node.Lines().Len() {
				erase(node.Lines().At(i))
			}
			if isComment && block.HasClosure() {
				erase(block.ClosureLine)
			}
		}
		return ast.WalkContinue, nil
	})
	var found []string
	for _, match := range regexp.MustCompile(`(?:^|\s)[(\[*_]*@((?:\\ |\S)+)`).FindAllSubmatch(prose, -1) {
		found = append(found, strings.ReplaceAll(string(match[1]), `\ `, " "))
	}
	return found
}

// listNested finds the best file of each folder below innermost, the shallowest first if there are too many.
func (s *instructionStack) listNested(innermost string) {
	type ranked struct {
		path string
		rank int
	}
	best, kinds := map[string]ranked{}, instructionKinds()
	for _, file := range s.inventory().Under(innermost) {
		for rank, kind := range kinds {
			if file.Bytes == 0 || !strings.EqualFold(path.Base(file.Path), kind.name) {
				continue
			}
			folder, subfolder := path.Dir(file.Path), "."
			if path.Base(folder) == ".claude" {
				folder, subfolder = path.Dir(folder), ".claude"
			}
			isBelow := folder != innermost && folder != path.Dir(innermost)
			if other, hasOther := best[folder]; isBelow && subfolder == kind.subfolder && (!hasOther || rank < other.rank) {
				best[folder] = ranked{printablePath(file.Path), rank}
			}
		}
	}
	folders := slices.SortedFunc(maps.Keys(best), func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b))
	})
	if len(folders) > maxNested {
		s.warn("nested has %d of %d files", maxNested, len(folders))
		folders, s.IsTruncated = folders[:maxNested], true
	}
	for _, folder := range folders {
		s.Nested = append(s.Nested, best[folder].path)
	}
	slices.Sort(s.Nested)
}
