package scan

import (
	"slices"
	"strings"
)

// part is the files that one folder adds.
type part struct {
	prefix string
	files  []File
}

// inPathOrder sets each part amid the files of the part above it. If each is sorted that leaves the sort
// nothing to move, and it then takes linear time.
func inPathOrder(parts []part) []File {
	if parts = slices.DeleteFunc(parts, func(p part) bool { return len(p.files) == 0 }); len(parts) == 1 {
		sortFiles(parts[0].files)
		return parts[0].files
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.prefix, b.prefix) })
	count := 0
	for _, each := range parts {
		count += len(each.files)
	}
	all, above := make([]File, 0, count), []part{{}}
	for _, next := range parts {
		for !strings.HasPrefix(next.prefix, above[len(above)-1].prefix) {
			all, above = append(all, above[len(above)-1].files...), above[:len(above)-1]
		}
		for parent := &above[len(above)-1]; len(parent.files) > 0 && parent.files[0].Path < next.prefix; {
			all, parent.files = append(all, parent.files[0]), parent.files[1:]
		}
		above = append(above, next)
	}
	for _, open := range slices.Backward(above) {
		all = append(all, open.files...)
	}
	sortFiles(all)
	return all
}

func sortFiles(files []File) {
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}
