package digest

import (
	"context"
	"slices"

	"github.com/periscope/periscope/digest/internal/outline"
	"github.com/periscope/periscope/digest/internal/rank"
	"github.com/periscope/periscope/facts/view"
)

// A ranked digest names many files briefly, since a reader who knows where to look can read the rest.
const (
	rankedSignatureBytes = 80
	rankedOpeningLines   = 2
	// leadingFiles are those so likely to matter for a task that they open as in a plain digest.
	leadingFiles = 4
)

// Digest is the ranked digest of all that a view shows, whatever IsRanked, Filter and Index say. head is as for [Index.Locate].
func (x *Index) Digest(ctx context.Context, files *view.View, head string, options Options) (string, error) {
	options, err := options.settled()
	if err != nil {
		return "", err
	}
	now, err := x.refresh(ctx, files, &head)
	if err != nil {
		return "", err
	}
	limits := rankedShares.scaledTo(options.MaxBytes)
	heading := "## Outlines of the files likeliest to matter for the task"
	ranking := now.corpus.ForTask(options.Task, 2*limits.outlineFiles)
	leading := min(leadingFiles, limits.outlineFiles/10)
	if len(ranking) == 0 {
		heading, ranking, leading = "## Outlines of the main files", now.corpus.Main(2*limits.outlineFiles), 0
	}
	var outlines []fileOutline
	for _, result := range ranking {
		if len(outlines) == limits.outlineFiles {
			break
		}
		if file, isRead := now.rankedOutline(result); isRead {
			if len(outlines) >= leading {
				file.openingLines = rankedOpeningLines
			}
			outlines = append(outlines, file)
		}
	}
	unread := len(pathsWithRole(now.files, roleSource)) + len(pathsWithRole(now.files, roleAside))
	for _, file := range outlines {
		if now.fileAt(file.path).role <= roleAside {
			unread--
		}
	}
	if now.warnings = now.gaps(); now.isTruncated {
		now.warnings = now.warnings[1:]
	}
	return compose(now.folder, outlineSection(heading, outlines, unread), options, limits), ctx.Err()
}

// rankedOutline puts first the declarations that hold the symbols which matched.
func (s *snapshot) rankedOutline(result rank.Result) (file fileOutline, isRead bool) {
	path := s.files[result.File].path
	source, isPartial, err := s.readText(path, maxFileBytes)
	if err != nil || !isCode(s.entries[result.File].role) {
		return fileOutline{}, false
	}
	declarations := outline.Of(path, wholeLines(source, isPartial))
	if len(declarations) == 0 {
		// A file of settings has only variables to show.
		declarations = slices.DeleteFunc(slices.Clone(s.entries[result.File].document.Symbols), func(d outline.Declaration) bool { return d.Depth > 0 })
	}
	for i, declaration := range declarations {
		if len(declaration.Signature) > rankedSignatureBytes {
			declarations[i].Signature = prefixOf(declaration.Signature, rankedSignatureBytes) + "…"
		}
	}
	// In a line or two, the longest declarations say the most about a file.
	file = newFileOutline(path, declarations, func(a, b outline.Declaration) int { return (b.EndLine - b.Line) - (a.EndLine - a.Line) })
	if isPartial {
		file.unread = "2 MiB"
	}
	var first []int
	for _, symbol := range result.Symbols {
		for _, i := range lineage(declarations, symbol.Line) {
			if !slices.Contains(first, i) {
				first = append(first, i)
			}
		}
	}
	file.ranking = append(first, slices.DeleteFunc(file.ranking, func(i int) bool { return slices.Contains(first, i) })...)
	return file, true
}

// lineage gives the innermost declaration that holds a line, after those that it stands under.
func lineage(declarations []outline.Declaration, line int) (found []int) {
	var parents []int
	for i, declaration := range declarations {
		parents = append(parents[:declaration.Depth], i)
		if declaration.Line <= line && line <= declaration.EndLine {
			found = slices.Clone(parents)
		}
	}
	return found
}
