package facts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
	total := languageTally{all: languageRows{}, source: languageRows{}}
	for _, part := range parallel.Map(slices.Collect(slices.Chunk(inventory.Files, filesPerTally)), counter.count) {
		total.all.merge(part.all)
		total.source.merge(part.source)
		total.isTruncated = total.isTruncated || part.isTruncated
	}
	result := total.summarize()
	result.IsTruncated = total.isTruncated || inventory.IsTruncated
	result.Warnings = slices.Concat(inventory.Warnings, firstWarnings(warnings))
	result.ElapsedMS = time.Since(started).Milliseconds()
	return result, nil
}

type languageTally struct {
	// source is all less the documentation.
	all, source languageRows
	isTruncated bool
}

// languageRows has a row for each of Linguist's names.
type languageRows map[string]Language

func (r languageRows) add(language string, files int, bytes int64) {
	r[language] = Language{Language: language, Files: r[language].Files + files, Bytes: r[language].Bytes + bytes}
}

func (r languageRows) merge(other languageRows) {
	for language, row := range other {
		r.add(language, row.Files, row.Bytes)
	}
}

func (r languageRows) ranked() []Language {
	rows := slices.AppendSeq(make([]Language, 0, len(r)), maps.Values(r))
	slices.SortFunc(rows, func(a, b Language) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(b.Bytes, a.Bytes),
			cmp.Compare(strings.ToLower(a.Language), strings.ToLower(b.Language)))
	})
	return rows
}

func (t languageTally) summarize() *Languages {
	rows := t.all.ranked()
	result := &Languages{Languages: rows}
	if len(rows) > 0 {
		candidates := slices.Concat(t.source.ranked(), rows)
		primary := rows[0]
		if i := slices.IndexFunc(candidates, func(row Language) bool { return linguist.IsProgramming(row.Language) }); i >= 0 {
			primary = candidates[i]
		}
		result.Primary = new(strings.ToLower(primary.Language))
	}
	for _, row := range rows {
		result.TotalFiles += row.Files
		result.TotalBytes += row.Bytes
	}
	for i, row := range rows {
		rows[i].Language = strings.ToLower(row.Language)
		rows[i].FilesPct = float64(row.Files) / float64(result.TotalFiles)
		rows[i].BytesPct = float64(row.Bytes) / float64(max(result.TotalBytes, 1))
	}
	return result
}

type languageCounter struct {
	inventory  *Inventory
	attributes *gitpattern.Attributes
	bounds     scan.Bounds
}

func (c languageCounter) count(files []File) languageTally {
	tally := languageTally{all: languageRows{}, source: languageRows{}}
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
		if language == "" {
			continue
		}
		tally.all.add(language, 1, file.Bytes)
		if !set.Is("linguist-documentation", linguist.IsDocumentation(file.Path)) {
			tally.source.add(language, 1, file.Bytes)
		}
	}
	return tally
}

func (c languageCounter) refine(guess linguist.Guess, file File) string {
	start, _, err := c.inventory.ReadText(file.Path, languageSampleBytes)
	switch {
	case errors.Is(err, textfile.ErrBinary):
		return ""
	case err != nil:
		return guess.Language
	}
	return guess.Refine(start)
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
