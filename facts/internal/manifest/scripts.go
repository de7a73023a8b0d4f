package manifest

import (
	"regexp"
	"strings"
	"sync"
)

// The manifests in this file are programs, which are never run. Only what they spell out is read.

const stringLiteral = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

// onFirstUse keeps compiling out of the start of the process.
func onFirstUse(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	anyString        = onFirstUse(stringLiteral)
	stringOrHash     = onFirstUse(`"""(?s:.*?)"""|'''(?s:.*?)'''|` + stringLiteral + `|#.*`)
	stringOrSlashes  = onFirstUse(stringLiteral + `|//.*|/\*(?s:.*?)\*/`)
	leiningenName    = onFirstUse(`(?m)^\s*\(defproject\s+([^\s()"]+)`)
	setupCall        = onFirstUse(`\bsetup\s*\(`)
	bracketOrName    = onFirstUse(`\bname\s*=\s*["']([\w.-]+)["']\s*[,)]|` + stringLiteral + `|[(\[{}\])]`)
	gemName          = onFirstUse(`(?m)(?:\.name\s*=|Specification\.new\(?)\s*["']([\w.-]+)["']`)
	mixApp           = onFirstUse(`\bapp:\s*:(\w+)`)
	mixAppsPath      = onFirstUse(`\bapps_path:\s*"([^"\n]+)"`)
	gradleRootName   = onFirstUse(`\brootProject\.name\s*=\s*["']([^"'$\n]+)["']`)
	gradleInclusions = onFirstUse(`(?m)(?:^|[;{])\s*include\b\s*\(?((?:\s*(?:` + stringLiteral + `)\s*,?)+)`)
)

func parseNameless(string) (Manifest, error) { return Manifest{}, nil }

func parseLeiningen(text string) (Manifest, error) {
	return Manifest{Name: firstGroup(leiningenName(), text)}, nil
}

// parseSetupPy takes the name that setup() itself is given, not that of an Extension() within it.
func parseSetupPy(text string) (Manifest, error) {
	text = withoutComments(stringOrHash(), text)
	for _, call := range setupCall().FindAllStringIndex(text, 8) {
		depth := 1
		for _, token := range bracketOrName().FindAllStringSubmatch(text[call[1]:], -1) {
			switch last := token[0][len(token[0])-1]; {
			case token[1] != "" && depth == 1:
				return Manifest{Name: token[1]}, nil
			case last == '(' || last == '[' || last == '{':
				depth++
			case last == ')' || last == ']' || last == '}':
				depth--
			}
			if depth == 0 {
				break
			}
		}
	}
	return Manifest{}, nil
}

func parseGemspec(text string) (Manifest, error) {
	return Manifest{Name: firstGroup(gemName(), withoutComments(stringOrHash(), text))}, nil
}

func parseMix(text string) (Manifest, error) {
	text = withoutComments(stringOrHash(), text)
	manifest := Manifest{Name: firstGroup(mixApp(), text)}
	if apps := firstGroup(mixAppsPath(), text); apps != "" {
		manifest.Members = []string{apps + "/*"}
	}
	return manifest, nil
}

func parseGradleSettings(text string) (Manifest, error) {
	text = withoutComments(stringOrSlashes(), text)
	manifest := Manifest{Name: firstGroup(gradleRootName(), text)}
	for _, inclusion := range gradleInclusions().FindAllStringSubmatch(text, -1) {
		for _, project := range anyString().FindAllString(inclusion[1], -1) {
			manifest.Members = append(manifest.Members, strings.ReplaceAll(strings.Trim(project, `"':`), ":", "/"))
		}
	}
	return manifest, nil
}

// withoutComments needs a pattern that also matches strings, so that a comment mark in one is passed over.
// Strings in triple quotes are documentation, and go too.
func withoutComments(stringOrComment *regexp.Regexp, text string) string {
	return stringOrComment.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '#' || match[0] == '/' || strings.HasPrefix(match, `"""`) || strings.HasPrefix(match, `'''`) {
			return " "
		}
		return match
	})
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
