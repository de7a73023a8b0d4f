package linguist

import (
	"strings"
	"sync"
)

// isGeneric is true of extensions that many unrelated files have, such as those of libc.so.1 and app.log.2.
// Such a file counts only when its content confirms the language.
func isGeneric(extension string) bool {
	switch extension {
	case ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9", ".app", ".cmp", ".msg", ".resource", ".stl", ".tag", ".url":
		return true
	}
	return false
}

// usualLanguages answers for a shared extension when the heuristics don't decide, as with most short
// files. An extension in which no language has a clear lead is left out, and such a file is unrecognised.
var usualLanguages = sync.OnceValue(func() map[string]string {
	byExtension := map[string]string{}
	for language, extensions := range map[string]string{
		"AL": ".al", "ActionScript": ".as", "Apex": ".trigger", "Assembly": ".nas", "Asymptote": ".asy",
		"BASIC": ".bas", "BitBake": ".bb", "Brainfuck": ".bf", "C": ".h", "C#": ".cs .cake", "C++": ".hh .cp",
		"CUE": ".cue", "Common Lisp": ".lisp .lsp", "D": ".d", "Eiffel": ".e", "Elixir": ".ex", "F#": ".fs",
		"Fortran": ".f .for", "FreeMarker": ".ftl", "GDScript": ".gd", "GLSL": ".frag", "Game Maker Language": ".gml",
		"Go Template": ".tpl", "HLSL": ".fx", "HTML": ".html", "INI": ".cfg", "JSON": ".json", "Java Properties": ".properties",
		"JavaScript": ".es .gs", "Lex": ".l", "LiveScript": ".ls", "Markdown": ".md", "Modelica": ".mo", "Mojo": ".mojo",
		"Noir": ".nr", "Nushell": ".nu", "OCaml": ".ml", "Objective-C": ".m", "Objective-C++": ".mm", "Odin": ".odin",
		"PHP": ".php", "Perl": ".pl .pm .t", "Pkl": ".pkl", "Pod": ".pod", "Puppet": ".pp", "Q#": ".qs", "QMake": ".pro",
		"R": ".r", "RPM Spec": ".spec", "ReScript": ".res", "Reason": ".re", "Ren'Py": ".rpy", "Rust": ".rs",
		"SQL": ".sql .ddl .prc", "SWIG": ".i", "SaltStack": ".sls", "Scala": ".sc", "Scheme": ".scm", "ShaderLab": ".shader",
		"Smalltalk": ".st", "Solidity": ".sol", "Starlark": ".star", "SubRip Text": ".srt", "Sway": ".sw", "Tact": ".tact",
		"Teal": ".tl", "Text": ".txt", "TypeScript": ".ts .tsx .gts", "TypeSpec": ".tsp", "Typst": ".typ", "Verilog": ".v",
		"XML": ".plist", "YAML": ".yaml .yml", "Yacc": ".yy", "jq": ".jq", "mdsvex": ".svx", "q": ".q",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			byExtension[extension] = language
		}
	}
	return byExtension
})
