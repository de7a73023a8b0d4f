package facts

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// claimMembers marks the manifests that a workspace has as members, and returns those of them that weren't read.
func claimMembers(files []*manifestFile) (unread []*manifestFile) {
	declarations, crates := map[string][]*manifestFile{}, map[string]*manifestFile{}
	for _, file := range files {
		if file.Ecosystem == "rust" {
			crates[file.folder] = file
		}
	}
	for _, file := range files {
		if file.Crate != nil && file.Crate.IsWorkspace {
			file.linkCrates(crates)
		}
		if len(file.Members)+len(file.linked) > 0 {
			declarations[file.folder] = append(declarations[file.folder], file)
		}
	}
	for _, file := range files {
		for above := file.folder; !file.isMember && (file.isSample || file.IsOnlySettings) && above != "."; {
			above = path.Dir(above)
			file.isMember = slices.ContainsFunc(declarations[above], func(declaration *manifestFile) bool {
				return declaration.Ecosystem == file.Ecosystem && (declaration.linked[file.folder] || declaration.declares(file.folder))
			})
		}
		if file.isMember && file.isSample {
			file.isSample, file.isForeign, unread = false, false, append(unread, file)
		}
	}
	return unread
}

// inside gives a folder's path from the manifest's, if it lies below it.
func (f *manifestFile) inside(folder string) (relative string, isInside bool) {
	if f.folder == "." {
		return folder, folder != "." && filepath.IsLocal(folder)
	}
	return strings.CutPrefix(folder, f.folder+"/")
}

func (f *manifestFile) declares(folder string) bool {
	relative, isInside := f.inside(folder)
	return isInside && f.HasMember(relative)
}

// linkCrates follows Cargo's rule that a member's path dependencies inside the workspace are members too.
func (f *manifestFile) linkCrates(crates map[string]*manifestFile) {
	f.linked = map[string]bool{}
	members := []*manifestFile{f}
	for folder, crate := range crates {
		if f.declares(folder) {
			members = append(members, crate)
		}
	}
	for i := 0; i < len(members); i++ {
		if members[i].Crate == nil {
			continue // It is yet to be read.
		}
		for _, folder := range members[i].Crate.LocalDependencies(members[i].folder, f.Crate, f.folder) {
			relative, isInside := f.inside(folder)
			isExcluded := slices.ContainsFunc(f.Excluded, func(excluded string) bool { return strings.HasPrefix(relative+"/", excluded+"/") })
			if crates[folder] != nil && isInside && !isExcluded && !f.linked[folder] {
				f.linked[folder], members = true, append(members, crates[folder])
			}
		}
	}
}
