// Package gitpattern reads .gitignore and .gitattributes files.
package gitpattern

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is the path pattern of one line.
type pattern struct {
	glob string
	// isAnchored says that glob applies to the path from the file's folder, not to the last name.
	isAnchored   bool
	isFolderOnly bool
}

func parsePattern(text string) (pattern, bool) {
	var p pattern
	text, p.isFolderOnly = strings.CutSuffix(text, "/")
	p.isAnchored = strings.Contains(text, "/")
	p.glob = toDoublestar(strings.TrimPrefix(text, "/"))
	// To doublestar "a/**" also matches "a"; to git, only what is inside.
	if strings.HasSuffix(p.glob, "/**") {
		p.glob += "/*"
	}
	return p, p.glob != "" && doublestar.ValidatePattern(p.glob)
}

// toDoublestar escapes braces, which are plain text to git, and spells out POSIX classes.
func toDoublestar(text string) string {
	var glob strings.Builder
	isInClass := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			glob.WriteString(text[i : i+2])
			i++
		case c == '{' || c == '}':
			glob.WriteString(`\` + string(c))
		case isInClass && strings.HasPrefix(text[i:], "[:") && strings.Contains(text[i+2:], ":]"):
			name, _, _ := strings.Cut(text[i+2:], ":]")
			glob.WriteString(posixClass(name))
			i += len(name) + 3
		default:
			isInClass = c == '[' || isInClass && c != ']'
			glob.WriteByte(c)
		}
	}
	return glob.String()
}

func posixClass(name string) string {
	return map[string]string{
		"alnum": "0-9A-Za-z", "alpha": "A-Za-z", "blank": " \t", "cntrl": "\x01-\x1f\x7f",
		"digit": "0-9", "graph": `"-~!`, "lower": "a-z", "print": " -~", "punct": ":-@!-.[-`\\{-~",
		"space": " \t-\r", "upper": "A-Z", "xdigit": "0-9A-Fa-f",
	}[name]
}

// matches takes a path relative to the folder of the pattern's file.
func (p pattern) matches(path string, isFolder bool) bool {
	if p.isFolderOnly && !isFolder {
		return false
	}
	if !p.isAnchored {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	// Most lines end in a plain character that rules the path out, which is far cheaper to see.
	if last := p.glob[len(p.glob)-1]; last != '*' && last != '?' && last != ']' && last != path[len(path)-1] {
		return false
	}
	return doublestar.MatchUnvalidated(p.glob, path)
}
