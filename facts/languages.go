package facts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/facts/internal/gitpattern"
	"github.com/periscope/periscope/facts/internal/linguist"
	"github.com/periscope/periscope/facts/internal/parallel"
	"github.com/periscope/periscope/facts/internal/scan"
	"github.com/periscope/periscope/facts/internal/textfile"
)

const (
	// Enough to get past a licence header. The heuristics' cost grows with it.
	languageSampleBytes = 8 << 10
	maxAttributesBytes  = 1 << 20
	filesPerTally       = 256
)

func (w *Workspace) readLanguages(ctx context.Context) (*Languages, error) {
	started := time.Now()
	inventory, err := w.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	attributes, warnings := w.readAttributes(inventory)
	counter := languageCounter{inventory, attributes, w.scanBounds()}
	total := languageTally{rows: map[string]Language{}}
	for _, part := range parallel.Map(slices.Collect(slices.Chunk(inventory.Files, filesPerTally)), counter.count) {
		for language, row := range part.rows {
			total.add(language, row.Files, row.Bytes)
		}
		total.isTruncated = total.isTruncated || part.isTruncated
	}
	result := total.summarize()
	result.IsTruncated = total.isTruncated || inventory.IsTruncated
	result.Warnings = slices.Concat(inventory.Warnings, firstWarnings(warnings))
	result.ElapsedMS = time.Since(started).Milliseconds()
	return result, nil
}

// languageTally has a row for each of Linguist's names.
type languageTally struct {
	rows        map[string]Language
	isTruncated bool
}

func (t languageTally) add(language string, files int, bytes int64) {
	row := t.rows[language]
	t.rows[language] = Language{Files: row.Files + files, Bytes: row.Bytes + bytes}
}

func (t languageTally) summarize() *Languages {
	result := &Languages{Languages: make([]Language, 0, len(t.rows))}
	isProgramming := map[string]bool{}
	for language, row := range t.rows {
		row.Language = strings.ToLower(language)
		isProgramming[row.Language] = linguist.IsProgramming(language)
		result.Languages = append(result.Languages, row)
		result.TotalFiles += row.Files
		result.TotalBytes += row.Bytes
	}
	rows := result.Languages
	slices.SortFunc(rows, func(a, b Language) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Language, b.Language))
	})
	for i, row := range rows {
		rows[i].FilesPct = float64(row.Files) / float64(result.TotalFiles)
		rows[i].BytesPct = float64(row.Bytes) / float64(max(result.TotalBytes, 1))
	}
	if len(rows) > 0 {
		primary := slices.IndexFunc(rows, func(row Language) bool { return isProgramming[row.Language] })
		result.Primary = orNil(rows[max(primary, 0)].Language)
	}
	return result
}

type languageCounter struct {
	inventory  *Inventory
	attributes *gitpattern.Attributes
	bounds     scan.Bounds
}

func (c languageCounter) count(files []File) languageTally {
	tally := languageTally{rows: map[string]Language{}}
	var vendored linguist.VendorFilter
	for _, file := range files {
		if file.IsSymlink {
			continue
		}
		set := c.attributes.Of(file.Path)
		if set.Is("linguist-documentation", false) || !set.Is("linguist-detectable", true) || set.Is("binary", false) ||
			set.Is("linguist-vendored", vendored.Matches(file.Path, file.isUntracked)) ||
			set.Is("linguist-generated", file.IsGenerated()) {
			continue
		}
		guess := linguist.ByName(path.Base(file.Path))
		if alias, isSet := set["linguist-language"]; isSet {
			if language, isKnown := linguist.ByAlias(alias); isKnown {
				guess = linguist.Guess{Language: language}
			}
		}
		language := guess.Language
		switch {
		case !guess.NeedsContent || file.Bytes == 0:
		case c.bounds.IsLate():
			tally.isTruncated = true
		default:
			language = c.refine(guess, file)
		}
		if language != "" {
			tally.add(language, 1, file.Bytes)
		}
	}
	return tally
}

func (c languageCounter) refine(guess linguist.Guess, file File) string {
	start, err := textfile.ReadFile(c.inventory.absolute(file.Path), languageSampleBytes)
	switch {
	case errors.Is(err, textfile.ErrBinary):
		return ""
	case err != nil:
		return guess.Language
	}
	return guess.Refine(start.Content)
}

// readAttributes reads the files itself, which saves a git process and works outside a repository.
func (w *Workspace) readAttributes(inventory *Inventory) (attributes *gitpattern.Attributes, warnings []string) {
	attributes = gitpattern.NewAttributes(func(name string) bool {
		return strings.HasPrefix(name, "linguist-") || name == "binary"
	})
	var files []File
	for _, file := range inventory.Files {
		if path.Base(file.Path) == ".gitattributes" && !file.IsSymlink {
			files = append(files, file)
		}
	}
	// The root's comes first, for its macros.
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	for _, file := range files {
		prefix, _ := path.Split(file.Path)
		text, _, err := inventory.ReadText(file.Path, maxAttributesBytes)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%q could not be read: %v", file.Path, scan.Cause(err)))
		}
		attributes.AddFile(prefix, text)
	}
	if w.repository != nil {
		if text, err := textfile.ReadFile(filepath.Join(w.repository.CommonDir, "info", "attributes"), maxAttributesBytes); err == nil {
			attributes.AddOverrides(text.Content)
		}
	}
	for _, alias := range attributes.Values("linguist-language") {
		if _, isKnown := linguist.ByAlias(alias); !isKnown {
			warnings = append(warnings, fmt.Sprintf("linguist-language=%q in .gitattributes names no known language", alias))
		}
	}
	return attributes, warnings
}
