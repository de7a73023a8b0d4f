package manifest

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v4"
	"golang.org/x/mod/modfile"
)

// The manifests in this file are data, and have parsers.

func parsePackageJSON(text string) (Manifest, error) {
	var file struct {
		Name       string          `json:"name"`
		Workspaces json.RawMessage `json:"workspaces"`
	}
	err := decodeJSON(text, &file)
	manifest := Manifest{Name: file.Name}
	if err == nil && file.Name == "" {
		// {"type": "module"} only tells Node how to read the folder's files.
		var keys map[string]json.RawMessage
		manifest.IsOnlySettings = json.Unmarshal([]byte(text), &keys) == nil && len(keys) == 1 && keys["type"] != nil
	}
	if len(file.Workspaces) > 0 && json.Unmarshal(file.Workspaces, &manifest.Members) != nil {
		var yarn struct {
			Packages []string `json:"packages"`
		}
		if json.Unmarshal(file.Workspaces, &yarn) != nil {
			err = cmp.Or(err, errors.New(`"workspaces" is not a list of folders`))
		}
		manifest.Members = yarn.Packages
	}
	return manifest, err
}

func parseComposer(text string) (Manifest, error) {
	var file struct {
		Name string `json:"name"`
	}
	err := decodeJSON(text, &file)
	return Manifest{Name: file.Name}, err
}

// decodeJSON words its errors for the file's author, who knows lines and keys, not offsets and Go types.
func decodeJSON[T any](text string, into *T) error {
	if strings.TrimSpace(text) == "" {
		return errEmpty
	}
	err := json.Unmarshal([]byte(text), into)
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return fmt.Errorf("line %d: %w", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), err)
	}
	if mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err); isMismatch {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the whole file"), mismatch.Value)
	}
	return err
}

var errEmpty = errors.New("it is empty")

func parsePackageYAML(text string) (Manifest, error) {
	var file struct {
		Name string `yaml:"name"`
	}
	err := yaml.Unmarshal([]byte(text), &file)
	return Manifest{Name: file.Name}, err
}

// parsePackageJSON5 relies on YAML, which reads JSON5 once the comments are gone and each colon has a space.
func parsePackageJSON5(text string) (Manifest, error) {
	return parsePackageYAML(stringOrColon().ReplaceAllString(withoutComments(stringOrSlashes(), text), "$0 "))
}

var stringOrColon = onFirstUse(stringLiteral + `|:`)

func parsePnpmWorkspace(text string) (Manifest, error) {
	var file struct {
		Packages []string `yaml:"packages"`
	}
	err := yaml.Unmarshal([]byte(text), &file)
	return Manifest{Members: file.Packages}, err
}

type tomlPackage struct {
	Name string `toml:"name"`
}

type tomlWorkspace struct {
	Members []string `toml:"members"`
	Exclude []string `toml:"exclude"`
}

func parsePyproject(text string) (Manifest, error) {
	var file struct {
		Project     *tomlPackage `toml:"project"`
		BuildSystem *struct{}    `toml:"build-system"`
		Tool        struct {
			Poetry *tomlPackage `toml:"poetry"`
			UV     struct {
				Workspace tomlWorkspace `toml:"workspace"`
			} `toml:"uv"`
		} `toml:"tool"`
	}
	err := decodeTOML(text, &file)
	workspace := file.Tool.UV.Workspace
	return Manifest{
		Name:    cmp.Or(cmp.Or(file.Project, &tomlPackage{}).Name, cmp.Or(file.Tool.Poetry, &tomlPackage{}).Name),
		Members: workspace.Members, Excluded: workspace.Exclude,
		IsOnlySettings: err == nil && file.Project == nil && file.BuildSystem == nil && file.Tool.Poetry == nil && workspace.Members == nil,
	}, err
}

// maxTOMLDepth is far above any real manifest's. The parser's memory grows with the square
// of a key's depth: 10 kB of "a.a.a" takes 370 MB.
const maxTOMLDepth = 32

var tomlStringOrComment = onFirstUse(`"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.*?)'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*`)

func decodeTOML[T any](text string, into *T) error {
	brackets, dots := 0, 0
	for _, c := range tomlStringOrComment().ReplaceAllString(text, "") {
		switch c {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			dots++
		case ',', '\n':
			dots = 0
		}
		if brackets+dots > maxTOMLDepth {
			return fmt.Errorf("it is nested more than %d deep", maxTOMLDepth)
		}
	}
	_, err := toml.Decode(text, into)
	return err
}

func parseGoMod(text string) (Manifest, error) {
	// The lax parser accepts directives that are newer than it is. An empty go.mod is a common way
	// to cut a folder out of a module, so it is no error.
	file, err := modfile.ParseLax("go.mod", []byte(text), func(_, version string) (string, error) { return version, nil })
	if err != nil || file.Module == nil {
		return Manifest{Name: modfile.ModulePath([]byte(text))}, err
	}
	return Manifest{Name: file.Module.Mod.Path}, nil
}

func parseGoWork(text string) (Manifest, error) {
	file, err := modfile.ParseWork("go.work", []byte(text), nil)
	if err != nil {
		return Manifest{}, err
	}
	var manifest Manifest
	for _, use := range file.Use {
		manifest.Members = append(manifest.Members, use.Path)
	}
	return manifest, nil
}

func parsePom(text string) (Manifest, error) {
	var file struct {
		ArtifactID     string   `xml:"artifactId"`
		Modules        []string `xml:"modules>module"`
		Subprojects    []string `xml:"subprojects>subproject"`
		ProfileModules []string `xml:"profiles>profile>modules>module"`
	}
	err := decodeXML(text, &file)
	manifest := Manifest{Name: file.ArtifactID}
	for _, modules := range [][]string{file.Modules, file.Subprojects, file.ProfileModules} {
		for _, module := range modules {
			// A module is a folder, or the POM in it.
			if module = cleanPattern(module); path.Ext(module) == ".xml" {
				module = path.Dir(module)
			}
			manifest.Members = append(manifest.Members, module)
		}
	}
	return manifest, err
}

func parseMSBuild(text, fileStem string) (Manifest, error) {
	var file struct {
		PackageIDs    []string `xml:"PropertyGroup>PackageId"`
		AssemblyNames []string `xml:"PropertyGroup>AssemblyName"`
	}
	err := decodeXML(text, &file)
	for _, name := range append(file.PackageIDs, file.AssemblyNames...) {
		if strings.TrimSpace(name) != "" && !strings.Contains(name, "$(") {
			return Manifest{Name: name}, err
		}
	}
	return Manifest{Name: fileStem}, err
}

func decodeXML[T any](text string, into *T) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Entity = xml.HTMLEntity
	err := decoder.Decode(into)
	if errors.Is(err, io.EOF) {
		return errors.New("it holds no XML element")
	}
	return err
}
