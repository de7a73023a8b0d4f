package facts

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts/internal/manifest"
	"github.com/periscope/periscope/facts/internal/parallel"
	"github.com/periscope/periscope/facts/internal/scan"
)

const maxManifestBytes = 1 << 20

// manifestFile is a manifest or a workspace declaration in the inventory.
type manifestFile struct {
	manifest.Kind
	manifest.Manifest
	path, folder string
	// isSample is true under a folder of fixtures, examples or docs, unless a workspace claims it.
	isSample bool
	// isForeign is true of a file that counts for nothing unless a workspace claims it: one in a folder of
	// dependencies, or a package.yaml, which is also Haskell's.
	isForeign bool
	// isMember says that a workspace claims it.
	isMember bool
	// linked holds the folders that are members only because other members depend on them.
	linked   map[string]bool
	isUnread bool
	warning  string
}

func (w *Workspace) readMonorepo(ctx context.Context) (*Monorepo, error) {
	inventory, err := w.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	files := findManifests(inventory)
	bounds := w.scanBounds()
	read := func(files []*manifestFile) {
		parallel.Each(len(files), func(i int) { files[i].read(inventory, bounds) })
	}
	// A member that is read may declare more.
	for unread := files; len(unread) > 0; unread = claimMembers(files) {
		read(unread)
	}
	files = slices.DeleteFunc(files, func(file *manifestFile) bool { return file.isForeign })

	result := &Monorepo{
		Shape:       orNil(w.shape(files)),
		Totals:      map[string]int{},
		Files:       map[string][]string{},
		IsTruncated: inventory.IsTruncated,
		Packages:    listPackages(files),
	}
	var warnings []string
	for _, file := range files {
		if file.IsPackage {
			result.Totals[file.Ecosystem]++
			result.Files[file.Ecosystem] = append(result.Files[file.Ecosystem], printablePath(file.path))
		}
		if file.warning != "" {
			warnings = append(warnings, file.warning)
		}
		result.IsTruncated = result.IsTruncated || file.isUnread
	}
	result.Warnings = slices.Concat(inventory.Warnings, firstWarnings(warnings))
	return result, nil
}

func findManifests(inventory *Inventory) []*manifestFile {
	var files []*manifestFile
	for _, file := range inventory.Files {
		kind, isManifest := manifest.KindOf(path.Base(file.Path))
		if !isManifest {
			continue
		}
		folder := path.Dir(file.Path)
		names := strings.Split(folder, "/")
		// A setup.py inside a Python package is one of its modules.
		_, isInPackage := inventory.Lookup(folder + "/__init__.py")
		if isInPackage && strings.HasSuffix(file.Path, ".py") || slices.Contains(names, "node_modules") || slices.Contains(names, "bower_components") {
			continue
		}
		_, hasPnpmLock := inventory.Lookup(path.Join(folder, "pnpm-lock.yaml"))
		_, hasPnpmWorkspace := inventory.Lookup(path.Join(folder, "pnpm-workspace.yaml"))
		mayBeHaskell := strings.EqualFold(path.Base(file.Path), "package.yaml") && !hasPnpmLock && !hasPnpmWorkspace
		isForeign := mayBeHaskell || slices.ContainsFunc(names, scan.IsDependencyName)
		files = append(files, &manifestFile{
			Kind: kind, path: file.Path, folder: folder, isForeign: isForeign, isSample: isForeign || slices.ContainsFunc(names, isSampleName),
		})
	}
	return files
}

func isSampleName(folder string) bool {
	switch strings.ToLower(strings.Trim(folder, "_")) {
	case "testdata", "test-data", "test_data", "fixture", "fixtures", "test-fixtures", "testfixtures", "test", "tests",
		"example", "examples", "sample", "samples", "demo", "demos", "doc", "docs", "documentation":
		return true
	}
	return false
}

// read passes over samples, many of which are broken on purpose.
func (f *manifestFile) read(inventory *Inventory, bounds scan.Bounds) {
	if f.isUnread = !f.isSample && bounds.IsLate(); f.isUnread || f.isSample {
		return
	}
	text, isTruncated, err := inventory.ReadText(f.path, maxManifestBytes)
	if isTruncated {
		err = fmt.Errorf("it is over %d MiB", maxManifestBytes>>20)
	}
	if err == nil {
		f.Manifest, err = f.Parse(text)
	}
	if err != nil {
		// Parsers quote the file, and some report every bad line.
		f.warning = fmt.Sprintf("manifest %q could not be read: %.200s", f.path,
			strings.Join(strings.Fields(scan.Cause(err).Error()), " "))
	}
}

func (f *manifestFile) isPackage() bool {
	return f.IsPackage && !f.isSample && (f.isMember || !f.IsOnlySettings)
}

// listPackages gives one package for each folder and ecosystem, or several where their names differ.
func listPackages(files []*manifestFile) []Package {
	type place struct{ folder, ecosystem string }
	names, isPackage := map[place][]string{}, map[place]bool{}
	for _, file := range files {
		at := place{file.folder, file.Ecosystem}
		if file.isPackage() {
			isPackage[at] = true
		}
		if file.Name != "" && !slices.Contains(names[at], file.Name) {
			names[at] = append(names[at], file.Name)
		}
	}
	packages := []Package{}
	for at := range isPackage {
		if len(names[at]) == 0 {
			names[at] = []string{""}
		}
		for _, name := range names[at] {
			packages = append(packages, Package{Path: printablePath(at.folder), Name: orNil(name), Ecosystem: at.ecosystem})
		}
	}
	slices.SortStableFunc(packages, func(a, b Package) int {
		return cmp.Or(cmp.Compare(rootFirst(a.Path), rootFirst(b.Path)), cmp.Compare(a.Ecosystem, b.Ecosystem))
	})
	return packages
}

func (w *Workspace) shape(files []*manifestFile) string {
	if w.isPolylith() {
		return "polylith"
	}
	var submodules []string
	if w.repository != nil {
		submodules = w.repository.SubmodulePaths()
	}
	isSpread, firstFolder := false, map[string]string{}
	for _, file := range files {
		// What a submodule declares is that project's shape.
		isInSubmodule := slices.ContainsFunc(submodules, func(folder string) bool { return strings.HasPrefix(file.path, folder+"/") })
		if len(file.Members)+len(file.linked) > 0 && !isInSubmodule {
			return "workspace"
		}
		if file.isPackage() {
			firstFolder[file.Ecosystem] = cmp.Or(firstFolder[file.Ecosystem], file.folder)
			isSpread = isSpread || firstFolder[file.Ecosystem] != file.folder
		}
	}
	switch {
	case len(submodules) > 0:
		return "submodules"
	case isSpread:
		return "workspace"
	}
	return ""
}

// isPolylith asks the disk, since the inventory has no empty folders and a new workspace's are empty.
func (w *Workspace) isPolylith() bool {
	has := func(name string, isFolder bool) bool {
		info, err := os.Lstat(filepath.Join(w.root, name))
		return err == nil && info.IsDir() == isFolder
	}
	return (has("workspace.edn", false) || has("workspace.toml", false)) && (has("bases", true) || has("components", true))
}
