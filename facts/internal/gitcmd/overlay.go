package gitcmd

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// WorkTree is how the disk differs from the index.
type WorkTree struct {
	// Status lists each untracked file on its own.
	*Status
	own config
}

// WorkTree takes two processes.
func (r *Repository) WorkTree(ctx context.Context) (*WorkTree, error) {
	own, err := r.readConfig(ctx)
	if err != nil {
		return nil, err
	}
	output, err := r.run(ctx, r.Root, append(own.withoutFilters(), r.workTree(), "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind",
		"--untracked-files=all", "--ignore-submodules=dirty", "--no-renames")...)
	if err != nil {
		return nil, err
	}
	status, err := parseStatus(output)
	if err != nil {
		return nil, err
	}
	return &WorkTree{status, own}, r.dropIgnoredSubmodules(ctx, own, status)
}

// SampleID is an id in the repository's format, which may have no commit yet.
func (t *WorkTree) SampleID() string {
	if t.own.settings["extensions.objectformat"] == "sha256" {
		return strings.Repeat("0", 64)
	}
	return strings.Repeat("0", 40)
}

// Index gives the index's entries by path. Of a conflict it gives the last side.
func (r *Repository) Index(ctx context.Context) (map[string]Version, error) {
	output, err := r.lsFiles(ctx, r.Root, "--stage")
	entries := make(map[string]Version, strings.Count(output, "\x00"))
	var sparse []Version
	for _, row := range records(output) {
		if entry := parseEntry(row, 1); entry.Mode == ModeFolder {
			sparse = append(sparse, entry)
		} else {
			entries[entry.Path] = entry
		}
	}
	for _, folder := range sparse {
		if output, err = r.output(ctx, r.onHistory("ls-tree", "-z", "-r", folder.ID)); err != nil {
			break
		}
		for _, row := range records(output) {
			entry := parseEntry(row, 2)
			entry.Path = folder.Path + entry.Path
			entries[entry.Path] = entry
		}
	}
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// parseEntry reads three words, the first of them a mode, then a tab and a path.
func parseEntry(row string, idAt int) Version {
	facts, name, _ := strings.Cut(row, "\t")
	var words [3]string
	for i := range words {
		words[i], facts, _ = strings.Cut(facts, " ")
	}
	return Version{Path: name, Mode: parseMode(words[0]), ID: words[idAt]}
}

// An Overlay is a state of the files for git to compare: the index, but for the files that were put or removed.
//
// It is a temporary folder with copies of the files that were put, and an index of its own that tells git to
// assume all others unchanged. So git applies its own rules for line ends and renames, yet opens no file of the
// workspace, which could be swapped for a symlink, and writes no object.
type Overlay struct {
	repository *Repository
	own        config
	folder     string
	files      *os.Root
	entries    map[string]Version
	// touched has the names that were put, removed or moved, and is true of those that were put.
	touched map[string]bool
	// emptyBlob stands in the index for a file that git has never seen.
	emptyBlob string
}

// NewOverlay starts as the index. It must be closed.
func (r *Repository) NewOverlay(tree *WorkTree, index map[string]Version) (*Overlay, error) {
	folder, err := os.MkdirTemp("", "periscope-diff")
	if err != nil {
		return nil, err
	}
	o := &Overlay{
		repository: r, own: tree.own, folder: folder, entries: maps.Clone(index), touched: map[string]bool{},
		emptyBlob: ObjectID(tree.SampleID(), "blob", nil),
	}
	if err = os.Mkdir(filepath.Join(folder, "files"), 0o700); err == nil {
		o.files, err = os.OpenRoot(filepath.Join(folder, "files"))
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return o, nil
}

// Close deletes the copies.
func (o *Overlay) Close() {
	_ = o.files.Close()
	_ = os.RemoveAll(o.folder)
}

// Remove takes a file out.
func (o *Overlay) Remove(name string) {
	delete(o.entries, name)
	o.touched[name] = false
}

// Touched lists the names at which it may differ from the index.
func (o *Overlay) Touched() []string { return slices.Sorted(maps.Keys(o.touched)) }

// SetSubmodule moves a submodule to a commit.
func (o *Overlay) SetSubmodule(name, commit string) {
	o.entries[name], o.touched[name] = Version{Path: name, Mode: ModeSubmodule, ID: commit}, false
}

// Put sets a file, or a symlink whose content is its target.
func (o *Overlay) Put(name string, mode uint32, content []byte) error {
	entry, isTracked := o.entries[name]
	if !isTracked || entry.Mode == ModeSubmodule {
		entry = Version{Path: name, Mode: mode, ID: o.emptyBlob}
	}
	o.entries[name], o.touched[name] = entry, true
	if err := o.files.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	if mode == ModeSymlink {
		return o.files.Symlink(string(content), name)
	}
	return o.files.WriteFile(name, content, os.FileMode(mode&0o700))
}

// namesFor lists what git needs to compare some paths, of which "" stands for all.
func (o *Overlay) namesFor(paths []string) (names []string) {
	for name := range o.entries {
		holdsName := func(path string) bool {
			rest, isAtStart := strings.CutPrefix(name, path)
			return isAtStart && (path == "" || rest == "" || rest[0] == '/')
		}
		if strings.HasSuffix(name, ".gitattributes") || name == ".gitmodules" || slices.ContainsFunc(paths, holdsName) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Seal writes the index, in version 2 of git's format. It serves only to compare those paths, of which "" stands for all.
func (o *Overlay) Seal(paths ...string) error {
	const assumeUnchanged, maxNameLength = 0x8000, 0xFFF
	names := o.namesFor(paths)
	index := binary.BigEndian.AppendUint32([]byte("DIRC\x00\x00\x00\x02"), uint32(len(names)))
	for _, name := range names {
		// Times, sizes and owners are all 0, so git reads every file that it doesn't assume unchanged.
		var stat [40]byte
		binary.BigEndian.PutUint32(stat[24:], o.entries[name].Mode)
		start, flags := len(index), uint16(min(len(name), maxNameLength))
		if !o.touched[name] {
			flags |= assumeUnchanged
		}
		var err error
		if index, err = hex.AppendDecode(append(index, stat[:]...), []byte(o.entries[name].ID)); err != nil {
			return err
		}
		index = append(binary.BigEndian.AppendUint16(index, flags), name...)
		index = append(index, make([]byte, 8-(len(index)-start)%8)...)
	}
	sum := newHash(o.emptyBlob)
	sum.Write(index)
	// While the lock is taken, git doesn't try to refresh the index.
	return errors.Join(os.WriteFile(filepath.Join(o.folder, "index"), sum.Sum(index), 0o600),
		os.WriteFile(filepath.Join(o.folder, "index.lock"), nil, 0o600))
}

func (o *Overlay) call(args []string) call {
	files := filepath.Join(o.folder, "files")
	return call{
		dir: files,
		args: slices.Concat(o.own.withoutAnyFilter(), []string{
			"--git-dir=" + o.repository.GitDir, "--work-tree=" + files, "-c", "core.bare=false", "-c", "core.safecrlf=false",
			"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "index.sparse=false", "-c", "core.preloadIndex=false",
		}, args),
		variables: []string{"GIT_INDEX_FILE=" + filepath.Join(o.folder, "index"), "GIT_LITERAL_PATHSPECS=1"},
	}
}
