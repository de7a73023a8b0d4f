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
		return Guess{Language: usualLanguage(extension)}
	}
	if isGeneric(extension) {
		guess.Language, guess.NeedsContent = "", true
	} else if slices.ContainsFunc(candidates, func(other string) bool { return group(other) != guess.Language }) {
		guess.Language, guess.NeedsContent = usualLanguage(extension), true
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
	if heuristics := data.ContentHeuristics[g.extension]; heuristics != nil {
		matched := heuristics.Match([]byte(strings.ReplaceAll(start, "\r\n", "\n")))
		if len(matched) > 0 && !slices.Contains(matched, g.Language) {
			return group(matched[0])
		}
	}
	if g.Language == "" && g.extension != "" && strings.HasPrefix(start, "<?xml") {
		return "XML"
	}
	return g.Language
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

// isGeneric is true of extensions that many unrelated files have, such as those of libc.so.1 and app.log.2.
func isGeneric(extension string) bool {
	switch extension {
	case ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9", ".app", ".cmp", ".msg", ".resource", ".stl", ".tag", ".url":
		return true
	}
	return false
}

// usualLanguage is the answer for a shared extension when the heuristics don't decide, as with most
// short files. It is empty where no language has a clear lead.
func usualLanguage(extension string) string {
	switch extension {
	case ".md":
		return "Markdown"
	case ".txt":
		return "Text"
	case ".json":
		return "JSON"
	case ".yaml", ".yml":
		return "YAML"
	case ".html":
		return "HTML"
	}
	return ""
}
