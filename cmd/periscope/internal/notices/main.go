// Command notices prints the licences of all that is linked into a program, for a release archive.
//
//	notices PACKAGE SYSTEM-ARCHITECTURE...
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: notices PACKAGE SYSTEM-ARCHITECTURE...")
		os.Exit(2)
	}
	if err := write(os.Stdout, os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}

// linkedPackage is part of what go list prints.
type linkedPackage struct {
	Dir      string
	Standard bool
	Module   *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// component is a module, or Go itself.
type component struct{ name, root string }

func linkedPackages(program, platform string) (packages []linkedPackage, err error) {
	system, architecture, _ := strings.Cut(platform, "-")
	list := exec.Command("go", "list", "-deps", "-json=Dir,Standard,Module", program)
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture), os.Stderr
	listing, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the packages for %s: %w", platform, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p linkedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

var legalName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents|attrib)([-_]\w+)*(\.(txt|md|rst|mit|bsd))?$`)

// addLegalFiles looks in a package's folder and in each above it, since a part of a module may have terms of its own.
func addLegalFiles(found map[string]bool, folder, root string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() && legalName.MatchString(entry.Name()) {
			found[filepath.Join(folder, entry.Name())] = true
		}
	}
	if len(folder) <= len(root) {
		return nil
	}
	return addLegalFiles(found, filepath.Dir(folder), root)
}

func legalFiles(program string, platforms []string) (map[component]map[string]bool, error) {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("finding Go: %w", err)
	}
	files := map[component]map[string]bool{}
	for _, platform := range platforms {
		packages, err := linkedPackages(program, platform)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			owner := component{"Go", filepath.Clean(strings.TrimSpace(string(goRoot)))}
			if !p.Standard {
				if p.Module.Main {
					continue
				}
				owner = component{p.Module.Path + " " + p.Module.Version, p.Module.Dir}
			}
			if files[owner] == nil {
				files[owner] = map[string]bool{}
			}
			if err := addLegalFiles(files[owner], p.Dir, owner.root); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func write(out io.Writer, program string, platforms []string) error {
	files, err := legalFiles(program, platforms)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, owner := range slices.SortedFunc(maps.Keys(files), func(a, b component) int { return strings.Compare(a.name, b.name) }) {
		if len(files[owner]) == 0 {
			return errors.New(owner.name + " has no licence file")
		}
		for _, path := range slices.Sorted(maps.Keys(files[owner])) {
			terms, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "\n%s\n%s: %s\n\n%s", strings.Repeat("=", 80), owner.name, filepath.ToSlash(path[len(owner.root)+1:]), terms)
		}
	}
	_, err = text.WriteTo(out)
	return err
}
