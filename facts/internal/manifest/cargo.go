package manifest

import "path"

// Crate is what a Cargo.toml says of the crates that it uses.
type Crate struct {
	IsWorkspace bool
	// shared is [workspace.dependencies].
	shared map[string]cargoDependency
	used   []map[string]cargoDependency
}

type cargoDependency struct {
	path        string
	isInherited bool
}

// UnmarshalTOML takes a table, or a version, which says nothing here.
func (d *cargoDependency) UnmarshalTOML(value any) error {
	table, _ := value.(map[string]any)
	d.path, _ = table["path"].(string)
	d.isInherited, _ = table["workspace"].(bool)
	return nil
}

type cargoDependencies struct {
	Normal map[string]cargoDependency `toml:"dependencies"`
	Dev    map[string]cargoDependency `toml:"dev-dependencies"`
	Build  map[string]cargoDependency `toml:"build-dependencies"`
}

func parseCargo(text string) (Manifest, error) {
	var file struct {
		cargoDependencies
		Package   tomlPackage                  `toml:"package"`
		Targets   map[string]cargoDependencies `toml:"target"`
		Workspace *struct {
			tomlWorkspace
			cargoDependencies
		} `toml:"workspace"`
	}
	err := decodeTOML(text, &file)
	crate := &Crate{used: []map[string]cargoDependency{file.Normal, file.Dev, file.Build}}
	for _, target := range file.Targets {
		crate.used = append(crate.used, target.Normal, target.Dev, target.Build)
	}
	manifest := Manifest{Name: file.Package.Name, Crate: crate}
	if workspace := file.Workspace; workspace != nil {
		manifest.Members, manifest.Excluded = workspace.Members, workspace.Exclude
		crate.IsWorkspace, crate.shared = true, workspace.Normal
	}
	return manifest, err
}

// LocalDependencies lists the folders of the crates that this one, in folder, uses by path.
func (c *Crate) LocalDependencies(folder string, workspace *Crate, workspaceFolder string) []string {
	var folders []string
	for _, table := range c.used {
		for name, dependency := range table {
			base := folder
			if dependency.isInherited {
				base, dependency = workspaceFolder, workspace.shared[name]
			}
			if dependency.path != "" && !path.IsAbs(dependency.path) {
				folders = append(folders, path.Join(base, cleanPattern(dependency.path)))
			}
		}
	}
	return folders
}
