package digest

import "strings"

// The shortest item, "- `a`\n", takes 6 bytes.
const maxListItems = MaxBytes / 6

func failingSection(names []string) section {
	return listSection("## Failing tests\n\nThese failed before any change was made, and are the baseline.\n",
		names, maxTestNameBytes, "failing test")
}

func testSection(files []file) section {
	return listSection("## Test files\n", pathsWithRole(files, roleTest), maxNameBytes, "test file")
}

func listSection(heading string, names []string, maxBytes int, noun string) section {
	if len(names) == 0 {
		return section{}
	}
	items := make([]string, min(len(names), maxListItems))
	for i := range items {
		items[i] = "- " + code(names[i], maxBytes) + "\n"
	}
	return section{items: len(items), render: func(shown int) string {
		text := "\n" + heading
		if shown > 0 {
			text += "\n" + strings.Join(items[:shown], "")
		}
		return text + leftOut(len(names)-shown, noun)
	}}
}
