package outline

import (
	"path"
	"strings"
)

// language is a syntax. Several of the names that Language gives can share one.
type language int

const (
	unknown language = iota
	golang
	python
	javascript // and TypeScript
	rust
	java
	kotlin
	cpp // and C
	csharp
	ruby
	php
	swift
	clojure
	dart
	scala
	elixir
	lua
	shell
)

func languageOf(extension string) (language, string) {
	switch strings.ToLower(extension) {
	case ".go":
		return golang, "go"
	case ".py", ".pyi":
		return python, "python"
	case ".js", ".jsx", ".mjs", ".cjs":
		return javascript, "javascript"
	case ".ts", ".tsx", ".mts", ".cts":
		return javascript, "typescript"
	case ".vue":
		return javascript, "vue"
	case ".svelte":
		return javascript, "svelte"
	case ".rs":
		return rust, "rust"
	case ".java":
		return java, "java"
	case ".kt", ".kts":
		return kotlin, "kotlin"
	case ".c", ".h":
		return cpp, "c"
	case ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx":
		return cpp, "c++"
	case ".cs":
		return csharp, "c#"
	case ".rb":
		return ruby, "ruby"
	case ".php":
		return php, "php"
	case ".swift":
		return swift, "swift"
	case ".clj", ".cljs", ".cljc":
		return clojure, "clojure"
	case ".dart":
		return dart, "dart"
	case ".scala", ".sc":
		return scala, "scala"
	case ".ex", ".exs":
		return elixir, "elixir"
	case ".lua":
		return lua, "lua"
	case ".sh", ".bash", ".zsh", ".bats":
		return shell, "shell"
	}
	return unknown, ""
}

// Supports reports whether a file's name is that of a language with outlines.
func Supports(name string) bool {
	syntax, _ := languageOf(path.Ext(name))
	return syntax != unknown
}

// Language names a file's language in lower case. It is empty for one that has no outlines.
func Language(name, source string) string {
	_, title := languageOf(extensionOf(name, source))
	return title
}

// extensionOf gives a script with no extension that of the program in its first line.
func extensionOf(name, source string) string {
	if extension := path.Ext(name); extension != "" || !strings.HasPrefix(source, "#!") {
		return extension
	}
	line, _, _ := strings.Cut(source, "\n")
	for word := range strings.FieldsSeq(line[len("#!"):]) {
		switch strings.TrimRight(path.Base(word), "0123456789.") {
		case "sh", "bash", "dash", "ksh", "zsh":
			return ".sh"
		case "python":
			return ".py"
		case "ruby":
			return ".rb"
		case "node":
			return ".js"
		case "lua":
			return ".lua"
		case "php":
			return ".php"
		}
	}
	return ""
}

// newLexer prepares a file's code for reading, with every line in its place.
func newLexer(name, source string) *lexer {
	extension := extensionOf(name, source)
	syntax, title := languageOf(extension)
	// Where a file has line feeds, they alone end its lines, as for every tool that numbers them.
	if source = strings.ReplaceAll(source, "\r\n", "\n"); !strings.Contains(source, "\n") {
		source = strings.ReplaceAll(source, "\r", "\n")
	}
	isComponent := title == "vue" || title == "svelte"
	if isComponent {
		source = scriptsOf(source)
	}
	return &lexer{language: syntax, source: source, hasJSX: title == "javascript" || strings.EqualFold(extension, ".tsx")}
}

// scriptsOf keeps what a component's script elements hold, and only the line ends of the rest.
func scriptsOf(component string) string {
	var scripts strings.Builder
	skip := func(length int) {
		scripts.WriteString(strings.Repeat("\n", strings.Count(component[:length], "\n")))
		component = component[length:]
	}
	through := func(mark string) int {
		before, _, _ := strings.Cut(component, mark)
		return min(len(before)+len(mark), len(component))
	}
	for component != "" {
		switch skip(through("<")); {
		case strings.HasPrefix(component, "!--"):
			skip(through("-->"))
		case len(component) > len("script") && strings.HasPrefix(component, "script") && strings.Contains("> \t\n", component[6:7]):
			// An attribute can hold a ">", as in generic="T extends List<U>".
			for component != "" && component[0] != '>' {
				isQuote := component[0] == '"'
				if skip(1); isQuote {
					skip(through(`"`))
				}
			}
			script, rest, _ := strings.Cut(strings.TrimPrefix(component, ">"), "</script")
			scripts.WriteString(script)
			component = rest
		}
	}
	return scripts.String()
}
