package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/facts"
)

const (
	labelWidth   = 11
	summaryRows  = 8
	barLanguages = 5
	widestBar    = 60
)

// summary lays a snapshot out for people.
type summary struct {
	palette
	out strings.Builder
}

func summarise(snapshot *bridge.Snapshot, isWhole bool, colours palette, width int) string {
	s := &summary{palette: colours}
	s.section("Workspace", printable(snapshot.Root))
	switch {
	case snapshot.Git != nil:
		s.section("Git", s.position(snapshot.Git), s.state(snapshot.Git))
	case isWhole:
		s.section("Git", "not a repository")
	}
	if snapshot.Languages != nil {
		s.section("Languages", s.languages(snapshot.Languages, min(width-labelWidth-1, widestBar))...)
	}
	if snapshot.Monorepo != nil {
		s.section("Packages", s.packages(snapshot.Monorepo)...)
	}
	if snapshot.Repositories != nil {
		s.section("Nested", s.nested(snapshot.Repositories)...)
	}
	if snapshot.Guidance != nil {
		var rows [][]string
		for _, file := range snapshot.Guidance.Files {
			rows = append(rows, []string{printable(strings.TrimPrefix(file.Path, snapshot.Root+"/")), s.paint(faint, byteSize(int64(file.Bytes)))})
		}
		s.section("Guidance", table(rows)...)
	}
	return s.out.String()
}

// section is left out when it has no lines.
func (s *summary) section(label string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(&s.out, "%s%*s%s\n", s.paint(bold, label), labelWidth-len(label), "", line)
		label = ""
	}
}

func (s *summary) position(git *facts.Git) string {
	text := s.paint(cyan, branchName(git))
	switch {
	case git.Head == nil:
		text += ", no commits yet"
	case git.Upstream == nil && !git.IsDetached:
		text += ", no upstream"
	case git.Upstream == nil:
	case git.Ahead == 0 && git.Behind == 0:
		text += ", level with " + printable(*git.Upstream)
	default:
		text += fmt.Sprintf(", %d ahead of and %d behind %s", git.Ahead, git.Behind, printable(*git.Upstream))
	}
	if git.IsWorktree {
		text += ", in a linked worktree"
	}
	return text
}

func branchName(git *facts.Git) string {
	switch {
	case git.Branch != nil:
		return printable(*git.Branch)
	case git.Head != nil:
		return fmt.Sprintf("detached at %.8s", *git.Head)
	}
	return "detached"
}

func (s *summary) state(git *facts.Git) string {
	var parts []string
	add := func(count int, what, colour string) {
		if count > 0 {
			parts = append(parts, s.paint(colour, fmt.Sprint(count, " ", what)))
		}
	}
	if git.IsClean {
		parts = append(parts, s.paint(green, "clean"))
	}
	add(git.Conflicting, "conflicting", red)
	add(git.Added+git.Changed+git.Removed, "staged", green)
	add(git.Modified, "modified", yellow)
	add(git.Missing, "missing", yellow)
	add(git.Untracked, "untracked", yellow)
	add(git.StashCount, "stashed", faint)
	return strings.Join(parts, ", ")
}

// languages gives each language a pattern as well as a colour, so that the bar reads without colour.
func (s *summary) languages(all *facts.Languages, barWidth int) []string {
	if len(all.Languages) == 0 {
		return []string{"none found" + s.cutShort(all.IsTruncated)}
	}
	shown := slices.Clone(all.Languages)
	if rest := shown[min(barLanguages, len(shown)):]; len(rest) > 1 {
		others := facts.Language{Language: fmt.Sprint(len(rest), " others")}
		for _, row := range rest {
			others.Files += row.Files
			others.FilesPct += row.FilesPct
		}
		shown = append(shown[:barLanguages], others)
	}
	patterns := []string{"█", "▓", "▒", "░", "▪", "·"}
	colours := []string{cyan, yellow, magenta, green, blue, faint}
	var bar strings.Builder
	var rows [][]string
	share, drawn := 0.0, 0
	for i, row := range shown {
		share += row.FilesPct
		cells := int(math.Round(share*float64(barWidth))) - drawn
		drawn += cells
		bar.WriteString(s.paint(colours[i], strings.Repeat(patterns[i], cells)))
		rows = append(rows, []string{
			s.paint(colours[i], patterns[i]) + " " + printable(row.Language),
			fmt.Sprintf("%5.1f%%", 100*row.FilesPct), s.paint(faint, plural(row.Files, "file")),
		})
	}
	heading := plural(all.TotalFiles, "file") + ", " + byteSize(all.TotalBytes) + s.cutShort(all.IsTruncated)
	return append([]string{heading, bar.String()}, table(rows)...)
}

func (s *summary) packages(monorepo *facts.Monorepo) []string {
	if len(monorepo.Packages) == 0 {
		return nil
	}
	var rows [][]string
	counts := map[string]int{}
	for _, p := range monorepo.Packages {
		counts[p.Ecosystem]++
		rows = append(rows, []string{printable(p.Path), p.Ecosystem, s.paint(faint, printable(*cmp.Or(p.Name, new(""))))})
	}
	var totals []string
	for _, ecosystem := range slices.Sorted(maps.Keys(counts)) {
		totals = append(totals, fmt.Sprint(counts[ecosystem], " ", ecosystem))
	}
	heading := strings.Join(totals, ", ")
	if monorepo.Shape != nil {
		heading += " (" + *monorepo.Shape + ")"
	}
	return append([]string{heading + s.cutShort(monorepo.IsTruncated)}, table(rows)...)
}

func (s *summary) nested(all *facts.Repositories) []string {
	var rows [][]string
	for _, r := range all.Repositories {
		switch {
		case r.Path == ".":
		case r.Error != nil:
			rows = append(rows, []string{printable(r.Path), s.paint(red, "unreadable"), printable(*r.Error)})
		default:
			rows = append(rows, []string{printable(r.Path), s.paint(cyan, branchName(&r.Git)), s.state(&r.Git)})
		}
	}
	if len(rows) == 0 {
		return nil
	}
	heading := fmt.Sprint(len(rows), " repositories")
	if len(rows) == 1 {
		heading = "1 repository"
	}
	return append([]string{heading + s.cutShort(all.IsTruncated)}, table(rows)...)
}

func (s *summary) cutShort(isTruncated bool) string {
	if !isTruncated {
		return ""
	}
	return s.paint(yellow, " (the scan stopped at its bound)")
}

// table lines the first rows up in columns, and counts the rest.
func table(rows [][]string) []string {
	shown := rows[:min(len(rows), summaryRows)]
	widths := map[int]int{}
	for _, row := range shown {
		for i, cell := range row {
			widths[i] = max(widths[i], visibleWidth(cell))
		}
	}
	var lines []string
	for _, row := range shown {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-visibleWidth(cell)+2))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	if len(rows) > len(shown) {
		lines = append(lines, fmt.Sprintf("and %d more", len(rows)-len(shown)))
	}
	return lines
}

// visibleWidth counts the columns of painted text.
func visibleWidth(text string) int {
	width := 0
	for text != "" {
		plain, rest, _ := strings.Cut(text, "\x1b[")
		width += runewidth.StringWidth(plain)
		_, text, _ = strings.Cut(rest, "m")
	}
	return width
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(count, " ", noun, "s")
}

func byteSize(bytes int64) string {
	if bytes < 1024 {
		return plural(int(bytes), "byte")
	}
	size, units := float64(bytes)/1024, "KMGT"
	for ; size >= 1024 && len(units) > 1; units = units[1:] {
		size /= 1024
	}
	return fmt.Sprintf("%.1f %ciB", size, units[0])
}
