package rank

import (
	"path"
	"slices"
	"strings"
)

// mention is what may be a path, or a dotted name that starts with a module.
type mention struct {
	text string
	// isFrame says that a line's number follows, as in a traceback.
	isFrame bool
}

func isPathByte(c byte) bool { return isWordByte(c) || strings.IndexByte(`./\-@`, c) >= 0 }

// takeMentions notes a line's paths, and leaves of each only its last two names: the rest describes somebody's machine.
func (t *task) takeMentions(line string) string {
	var kept strings.Builder
	for start := 0; start < len(line); {
		end := start
		for end < len(line) && isPathByte(line[end]) {
			end++
		}
		if end == start {
			kept.WriteByte(line[start])
			start++
			continue
		}
		text, after := strings.ReplaceAll(line[start:end], `\`, "/"), line[end:]
		if name := strings.Trim(text, "./-"); strings.ContainsAny(name, "./") {
			isFrame := strings.HasPrefix(after, `", line `) || len(after) > 1 && after[0] == ':' && isDigit(after[1]) ||
				strings.HasPrefix(after, " in ") && strings.TrimSpace(line[:start]) == ""
			t.mentions = append(t.mentions, mention{name, isFrame})
		}
		if slash := strings.LastIndexByte(text, '/'); slash > 0 {
			text = text[strings.LastIndexByte(text[:slash], '/')+1:]
		}
		kept.WriteString(text)
		start = end
	}
	return kept.String()
}

// filesAt finds the files that a path can mean, wherever the project was installed.
func (c *Corpus) filesAt(name string) []int {
	files, shared := c.closest(c.byName[path.Base(name)], name, func(file string) string { return file })
	return slices.DeleteFunc(files, func(i int) bool {
		// Another project's utils.py shares only its name with ours.
		return shared == 1 && strings.Contains(name, "/") && strings.Contains(c.files[i].Path, "/")
	})
}

// filesOfModule finds the files that the longest start of a name such as shop.cart.Cart.add can mean.
func (c *Corpus) filesOfModule(name string) []int {
	const maxParts = 12
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '/' })
	for end := min(len(parts), maxParts); end >= 2; end-- {
		if files, shared := c.closest(c.byModule[parts[end-1]], strings.Join(parts[:end], "/"), moduleOf); shared >= 2 {
			return files
		}
	}
	return nil
}

// mentioned scores the files that a task names: by path, as a module, and in a traceback, the nearer the failure the higher.
func (c *Corpus) mentioned(t *task) (paths, modules, frames []float64) {
	paths, modules, frames = c.zeros(), c.zeros(), c.zeros()
	share := func(scores []float64, files []int, score float64) {
		for _, i := range files {
			scores[i] = max(scores[i], score/float64(len(files)))
		}
	}
	var stack [][]int
	for _, m := range t.mentions {
		switch files := c.filesAt(m.text); {
		case len(files) == 0:
			share(modules, c.filesOfModule(m.text), 1)
		case !m.isFrame:
			share(paths, files, 1)
		case path.Ext(m.text) == ".py":
			// Python alone prints the innermost frame last.
			stack = slices.Insert(stack, 0, files)
		default:
			stack = append(stack, files)
		}
	}
	distinct := 0.0
	for _, files := range stack {
		if frames[files[0]] == 0 && c.files[files[0]].Role == Source {
			distinct++
		}
		share(frames, files, 1/max(1, distinct))
	}
	return paths, modules, frames
}
