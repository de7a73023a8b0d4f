// Package manifest reads a package's name, and a workspace's members, from the files of each ecosystem.
package manifest

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Kind is one type of file.
type Kind struct {
	Ecosystem string
	// IsPackage is false for a file that only declares a workspace, such as go.work.
	IsPackage bool
	parse     func(text string) (Manifest, error)
}

// Manifest is what one file says.
type Manifest struct {
	Name string
	// Members and Excluded are patterns for folders, relative to the file's own.
	Members, Excluded []string
	// IsOnlySettings is true of a file that configures tools, and describes no package.
	IsOnlySettings bool
	// Crate is nil outside Rust.
	Crate *Crate
}

// KindOf recognises a file by its name, in any letter case.
func KindOf(name string) (Kind, bool) {
	switch lower := strings.ToLower(name); lower {
	case "deps.edn":
		return Kind{"clojure", true, parseNameless}, true
	case "project.clj":
		return Kind{"clojure", true, parseLeiningen}, true
	case "package.json":
		return Kind{"node", true, parsePackageJSON}, true
	case "package.yaml":
		return Kind{"node", true, parsePackageYAML}, true
	case "package.json5":
		return Kind{"node", true, parsePackageJSON5}, true
	case "pnpm-workspace.yaml":
		return Kind{"node", false, parsePnpmWorkspace}, true
	case "cargo.toml":
		return Kind{"rust", true, parseCargo}, true
	case "pyproject.toml":
		return Kind{"python", true, parsePyproject}, true
	case "setup.py":
		return Kind{"python", true, parseSetupPy}, true
	case "go.mod":
		return Kind{"go", true, parseGoMod}, true
	case "go.work":
		return Kind{"go", false, parseGoWork}, true
	case "pom.xml":
		return Kind{"maven", true, parsePom}, true
	case "build.gradle", "build.gradle.kts":
		return Kind{"gradle", true, parseNameless}, true
	case "settings.gradle", "settings.gradle.kts":
		return Kind{"gradle", false, parseGradleSettings}, true
	case "gemfile":
		return Kind{"ruby", true, parseNameless}, true
	case "mix.exs":
		return Kind{"elixir", true, parseMix}, true
	case "composer.json":
		return Kind{"php", true, parseComposer}, true
	default:
		switch extension := path.Ext(lower); extension {
		case ".gemspec":
			return Kind{"ruby", true, parseGemspec}, true
		case ".csproj", ".fsproj", ".vbproj":
			stem := strings.TrimSuffix(name, path.Ext(name))
			return Kind{"dotnet", true, func(text string) (Manifest, error) { return parseMSBuild(text, stem) }}, true
		}
	}
	return Kind{}, false
}

// Parse takes decoded text. With an error it still returns what it could read.
func (k Kind) Parse(text string) (Manifest, error) {
	manifest, err := k.parse(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	members := manifest.Members
	manifest.Members = nil
	for _, member := range members {
		if excluded, isNegated := strings.CutPrefix(member, "!"); isNegated {
			manifest.Excluded = append(manifest.Excluded, excluded)
		} else if member = cleanPattern(member); member != "." {
			// A workspace whose only member is its own folder ties nothing together.
			manifest.Members = append(manifest.Members, member)
		}
	}
	for i, excluded := range manifest.Excluded {
		manifest.Excluded[i] = cleanPattern(excluded)
	}
	manifest.Name = strings.TrimSpace(manifest.Name)
	return manifest, err
}

func cleanPattern(pattern string) string {
	return path.Clean(strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/"))
}

// HasMember reports whether a folder, relative to the manifest's, is in its workspace.
func (m Manifest) HasMember(folder string) bool {
	return matchesAny(m.Members, folder) && !matchesAny(m.Excluded, folder)
}

func matchesAny(patterns []string, folder string) bool {
	for _, pattern := range patterns {
		// Each {a,b} can double the time that a match takes.
		if pattern == folder || strings.Count(pattern, "{") <= 8 && doublestar.MatchUnvalidated(pattern, folder) {
			return true
		}
	}
	return false
}
