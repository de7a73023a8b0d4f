package facts

import (
	"context"
	"path"
)

func (w *Workspace) readMonorepo(ctx context.Context) (*Monorepo, error) {
	inventory, err := w.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	ecosystems := map[string]string{"go.mod": "go", "package.json": "node", "Cargo.toml": "rust", "pyproject.toml": "python"}
	result := &Monorepo{Totals: map[string]int{}, Files: map[string][]string{}, Packages: []Package{}, IsTruncated: inventory.IsTruncated}
	for _, file := range inventory.Files {
		if ecosystem, isManifest := ecosystems[path.Base(file.Path)]; isManifest {
			result.Files[ecosystem] = append(result.Files[ecosystem], file.Path)
			result.Packages = append(result.Packages, Package{Path: path.Dir(file.Path), Ecosystem: ecosystem})
			if result.Totals[ecosystem]++; result.Totals[ecosystem] > 1 {
				result.Shape = orNil("workspace")
			}
		}
	}
	return result, nil
}
