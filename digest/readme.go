package digest

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/periscope/periscope/facts"
)

// readmeSampleBytes leaves MaxReadmeBytes of text after a long banner of badges.
const readmeSampleBytes = 32 << 10

// decoration matches a line of badges, images or HTML tags alone, which tells a reader of text nothing.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	const image = `!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])`
	return regexp.MustCompile(`^(?:\s*(?:\[` + image + `\](?:\([^)]*\)|\[[^\]]*\])|` + image +
		`|</?(?:a|p|div|img|br|hr|picture|source|center)\b[^>]*>))+\s*$`)
})

// readmeSection quotes the README's first lines, so that its headings and fences stay its own.
func readmeSection(inventory *facts.Inventory) section {
	for _, name := range readmeNames(inventory) {
		text, isTruncated, err := inventory.ReadText(name, readmeSampleBytes)
		if err != nil || strings.TrimSpace(text) == "" {
			continue
		}
		size := len(text)
		if listed, _ := inventory.Lookup(name); isTruncated {
			size = max(size, int(listed.Bytes))
		}
		lines, ends := quoteStart(text)
		return section{items: len(lines), render: func(shown int) string {
			heading := "\n## Start of " + code(name, maxNameBytes) + "\n"
			if shown == 0 {
				return heading + leftOut(size, "byte")
			}
			return heading + "\n" + strings.Join(lines[:shown], "") + leftOut(size-ends[shown-1], "byte")
		}}
	}
	return section{}
}

// readmeNames lists the top level's, best first.
func readmeNames(inventory *facts.Inventory) []string {
	extensions := []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".org", ".txt", ""}
	rank := func(name string) int { return slices.Index(extensions, strings.ToLower(path.Ext(name))) }
	var names []string
	for _, file := range inventory.Files {
		if strings.EqualFold(strings.TrimSuffix(file.Path, path.Ext(file.Path)), "readme") && rank(file.Path) >= 0 {
			names = append(names, file.Path)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	return names
}

// quoteStart gives quoted lines of MaxReadmeBytes in all, and for each how much of the text has been used.
func quoteStart(text string) (lines []string, ends []int) {
	const blank = ">\n"
	room, used, gap := MaxReadmeBytes, 0, ""
	for used < len(text) {
		line := text[used:]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		start := used
		if used += len(line); strings.HasPrefix(text[used:], "\r\n") {
			used++
		}
		used = min(used+1, len(text))
		if line = strings.TrimRight(line, " \t"); line == "" || decoration().MatchString(line) {
			if len(lines) > 0 {
				gap, ends[len(ends)-1] = blank, used
			}
			continue
		}
		line = withoutControls(line)
		kept := prefixOf(line, max(0, room-len(gap+"> \n")))
		// A line is cut only if it is a paragraph that would otherwise leave much of the room empty.
		if kept != line && room < MaxReadmeBytes/3 {
			break
		}
		lines, ends = append(lines, gap+"> "+kept+"\n"), append(ends, used)
		if kept != line {
			ends[len(ends)-1] = min(start+len(kept), used-1)
			break
		}
		room, gap = room-len(lines[len(lines)-1]), ""
	}
	return lines, ends
}
