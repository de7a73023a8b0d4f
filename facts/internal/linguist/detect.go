// Package linguist applies Linguist's tables, as enry carries them, to paths and the starts of files.
// It leaves out enry's root package, whose classifier would slow down the start of every process.
package linguist

import (
	"path"
	"slices"
	"strings"

	"github.com/go-enry/go-enry/v2/data"
)

// Guess is what a file's name says about its language.
type Guess struct {
	// Language is the answer if the content has no better one. It may be empty.
	Language string
	// NeedsContent says that Refine may know better.
	NeedsContent bool
	extension    string
	candidates   []string
}

// ByName looks a file's name up, then its extensions, the longest first.
func ByName(name string) Guess {
	if languages := data.LanguagesByFilename[name]; len(languages) > 0 {
		return Guess{Language: group(languages[0])}
	}
	lower := strings.ToLower(name)
	for i := range len(lower) {
		if lower[i] != '.' {
			continue
		}
		if languages := data.LanguagesByExtension[lower[i:]]; len(languages) > 0 {
			return byExtension(lower[i:], languages)
		}
	}
	if stem, _, _ := strings.Cut(name, "."); stem == "Dockerfile" || stem == "Containerfile" {
		return Guess{Language: "Dockerfile"}
	}
	// Only a name with no extension is worth opening for a #! line.
	return Guess{NeedsContent: !strings.Contains(name[1:], ".")}
}

func byExtension(extension string, candidates []string) Guess {
	guess := Guess{Language: group(candidates[0]), extension: extension, candidates: candidates}
	switch extension {
	case ".md", ".txt", ".json", ".yaml", ".yml", ".html":
		// Their rivals are too rare to open every such file for.
		return Guess{Language: usualLanguages()[extension]}
	}
	isShared := slices.ContainsFunc(candidates, func(other string) bool { return group(other) != guess.Language })
	if isShared || isGeneric(extension) {
		guess.Language, guess.NeedsContent = usualLanguages()[extension], true
	}
	return guess
}

// Refine decides from the start of a text file. The result is empty for an unrecognised one.
func (g Guess) Refine(start string) string {
	for _, language := range data.LanguagesByInterpreter[interpreter(start)] {
		if len(g.candidates) == 0 || slices.Contains(g.candidates, language) {
			return group(language)
		}
	}
	if strings.HasPrefix(start, "<?xml") && slices.Contains(g.candidates, "XML") {
		return "XML"
	}
	if heuristics := data.ContentHeuristics[g.extension]; heuristics != nil && mayBeRival(g.extension, start) {
		start = strings.ReplaceAll(start, "\r\n", "\n")
		if g.extension == ".h" {
			start = tellingHeaderLines(start)
		}
		matched := heuristics.Match([]byte(start))
		// "Text" is how the rules give up.
		if len(matched) > 0 && !slices.Contains(matched, g.Language) && matched[0] != "Text" && !isFalseNASL(matched[0], start) {
			return group(matched[0])
		}
	}
	return g.Language
}

// isFalseNASL doubts a rule that takes any .inc file with a namespace or a function, such as C++'s, for NASL.
func isFalseNASL(language, start string) bool {
	return language == "NASL" && !strings.Contains(start, "local_var") && !strings.Contains(start, "global_var") &&
		!strings.Contains(start, `.inc")`) && !strings.Contains(start, `.inc')`)
}

// mayBeRival spares the commonest shared extensions the heuristics, which cost many times the read,
// unless the text has what one of the rules for a rival language needs.
func mayBeRival(extension, start string) bool {
	switch extension {
	case ".ts", ".tsx":
		return strings.HasPrefix(strings.TrimSpace(start), "<")
	case ".rs":
		return strings.Contains(start, "#include") || strings.Contains(start, "#pragma") || strings.Contains(start, "__attribute__")
	case ".cs":
		return strings.Contains(start, "methodsFor:")
	}
	return true
}

// tellingHeaderLines keeps the lines that the rules for C++ and Objective-C could match. A large C
// project has thousands of headers, and the rules take far longer to reject a line than this does.
func tellingHeaderLines(start string) string {
	var kept strings.Builder
	for line := range strings.Lines(start) {
		code := strings.TrimSpace(line)
		isTelling := strings.Contains(code, "std::") || strings.Contains(code, "__has_cpp_attribute") ||
			strings.Contains(code, "__cplusplus >") ||
			strings.HasPrefix(code, "#") && strings.Contains(code, "include <") && !strings.Contains(code, ".h>")
		for _, opening := range [...]string{
			"@", "#import", "template", "try", "constexpr", "catch", "class", "using", "namespace", "private", "public", "protected",
		} {
			isTelling = isTelling || strings.HasPrefix(code, opening)
		}
		if isTelling {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// interpreter is the program that a #! line names, as Linguist lists it.
func interpreter(start string) string {
	line, hasShebang := strings.CutPrefix(start, "#!")
	if !hasShebang {
		return ""
	}
	line, _, _ = strings.Cut(line, "\n")
	for word := range strings.FieldsSeq(line) {
		program := path.Base(word)
		if program == "env" || strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			continue
		}
		if _, isKnown := data.LanguagesByInterpreter[program]; isKnown {
			return program
		}
		return strings.TrimRight(program, "0123456789.")
	}
	return ""
}

// ByAlias resolves the value of a linguist-language attribute, in which a hyphen may stand for a space.
func ByAlias(alias string) (string, bool) {
	language, isKnown := data.LanguageByAlias(alias)
	if !isKnown {
		language, isKnown = data.LanguageByAlias(strings.ReplaceAll(alias, "-", " "))
	}
	return group(language), isKnown
}

// IsProgramming tells a programming language from data, markup and prose.
func IsProgramming(language string) bool {
	return data.Type(data.LanguagesType[language]) == data.TypeProgramming
}

// group counts a dialect with its language, as Linguist's statistics do: TSX is TypeScript.
func group(language string) string {
	if parent, isDialect := data.LanguagesGroup[language]; isDialect {
		return parent
	}
	return language
}
