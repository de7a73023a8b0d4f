package digest

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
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
func readmeSection(f *folder) section {
	for _, name := range readmeNames(f.files) {
		text, isTruncated, err := f.readText(name, readmeSampleBytes)
		if err != nil || strings.TrimSpace(text) == "" {
			continue
		}
		size := len(text)
		if isTruncated {
			size = max(size, int(f.fileAt(name).bytes))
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
func readmeNames(files []file) []string {
	extensions := []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".org", ".txt", ""}
	rank := func(name string) int { return slices.Index(extensions, strings.ToLower(path.Ext(name))) }
	var names []string
	for _, file := range files {
		if strings.EqualFold(strings.TrimSuffix(file.path, path.Ext(file.path)), "readme") && rank(file.path) >= 0 {
			names = append(names, file.path)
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
