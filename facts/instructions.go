package facts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
	"github.com/periscope/periscope/facts/internal/textfile"
)

const (
	maxInstructionBytes = 256 << 10

	scopeGlobal  = "global"
	scopeProject = "project"
	sourceAgents = "agents-md"
	sourceClaude = "claude-md"
	sourceImport = "import"
)

// instructionKind is a place for instructions in a folder.
type instructionKind struct{ subfolder, name, source string }

// instructionKinds lists them, best first.
func instructionKinds() []instructionKind {
	return []instructionKind{
		{".", "AGENTS.override.md", sourceAgents}, {".", "AGENTS.md", sourceAgents},
		{".", "CLAUDE.md", sourceClaude}, {".claude", "CLAUDE.md", sourceClaude},
	}
}

// InstructionsAt is Instructions for a path in place of Dir, and is not kept. The path is absolute or starts
// at Root, and need not exist. The error for one outside Root is fs.ErrPermission.
func (w *Workspace) InstructionsAt(ctx context.Context, name string) (*Instructions, error) {
	if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
		name = filepath.Join(w.root, name)
	}
	below, isInside := w.below(name)
	if !isInside {
		return nil, fs.ErrPermission
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil && !w.Hides(below) {
		if target, isInside := w.below(resolved); isInside {
			below = target
		}
	}
	inventory, err := w.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	// Only the working directory can lead into an ignored folder.
	working, _ := w.below(w.dir)
	for below != "." && len(inventory.Under(below)) == 0 && !strings.HasPrefix(working+"/", below+"/") {
		below = path.Dir(below)
	}
	return w.stackInstructions(ctx, below), nil
}

// below gives an absolute path from the root, with forward slashes.
func (w *Workspace) below(name string) (relative string, isInside bool) {
	relative, err := filepath.Rel(w.root, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

func (w *Workspace) readInstructions(ctx context.Context) (*Instructions, error) {
	working, _ := w.below(w.dir)
	return w.stackInstructions(ctx, working), nil
}

func (w *Workspace) stackInstructions(ctx context.Context, innermost string) *Instructions {
	stack := &instructionStack{workspace: w, Instructions: Instructions{Files: []InstructionFile{}}}
	stack.inventory = sync.OnceValue(func() *Inventory {
		inventory, err := w.Inventory(ctx)
		if err != nil {
			stack.warn("imported and nested instructions are unknown: %v", err)
			return &Inventory{}
		}
		if inventory.IsTruncated {
			stack.warn("the workspace is too large to list whole, so imported and nested instructions may be missing")
		}
		return inventory
	})
	if folder := globalConfigFolder(); folder != "" {
		stack.addFolder(scopeGlobal, folder)
	}
	var folders []string
	for folder := innermost; folder != "."; folder = path.Dir(folder) {
		folders = append(folders, folder)
	}
	for _, folder := range slices.Backward(append(folders, ".")) {
		stack.addFolder(scopeProject, filepath.Join(w.root, folder))
	}
	if len(stack.Files) > 0 {
		stack.summarize()
		stack.listNested(innermost)
	}
	stack.Warnings = firstWarnings(stack.Warnings)
	return &stack.Instructions
}

func globalConfigFolder() string {
	// A relative path is invalid by the XDG rules, and would let a project pose as the user.
	if base := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "periscope")
	}
	if home, err := os.UserHomeDir(); err == nil && filepath.IsAbs(home) {
		return filepath.Join(home, ".config", "periscope")
	}
	return ""
}

// instructionStack gathers files from the outermost to the innermost.
type instructionStack struct {
	Instructions
	workspace *Workspace
	inventory func() *Inventory
	// importedBytes counts towards maxImportedBytes.
	importedBytes int
	// targets are the files' real paths, so that one text behind two symlinks counts once.
	targets []string
}

// addFolder adds the folder's best file. An empty one counts only when no other has text.
func (s *instructionStack) addFolder(scope, folder string) {
	var best *instructionText
	for _, file := range s.candidates(scope, folder) {
		text, err := s.read(file)
		if errors.Is(err, errHidden) {
			continue
		} else if err != nil {
			s.warn("%q was skipped: %v", file.Path, scan.Cause(err))
			continue
		}
		hasText := strings.TrimSpace(text.Content) != ""
		if best == nil || hasText {
			best = text
		}
		if hasText {
			break
		}
	}
	if best == nil {
		return
	}
	if i := slices.Index(s.targets, best.target); i >= 0 {
		s.Files, s.targets = slices.Delete(s.Files, i, i+1), slices.Delete(s.targets, i, i+1)
	}
	s.add(best, 0)
}

// add adds a file that depth imports led to, and then what it imports.
func (s *instructionStack) add(text *instructionText, depth int) {
	file := text.file
	file.Path, file.Content, file.Bytes = printablePath(file.Path), text.Content, len(text.Content)
	s.Files, s.targets = append(s.Files, file), append(s.targets, text.target)
	if text.IsTruncated {
		s.IsTruncated = true
		s.warn("%q was cut to its first %d KiB", file.Path, maxInstructionBytes>>10)
	}
	if text.IsLossy {
		s.warn("%q is not valid UTF-8 or UTF-16: its invalid bytes were replaced with U+FFFD", file.Path)
	}
	s.addImports(text, depth+1)
}

// candidates lists the folder's instruction files, best first.
func (s *instructionStack) candidates(scope, folder string) []InstructionFile {
	own, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.warn("%q could not be searched for instructions: %v", filepath.ToSlash(folder), scan.Cause(err))
	}
	var files []InstructionFile
	for _, kind := range instructionKinds() {
		first, entries := len(files), own
		if kind.subfolder != "." {
			entries, _ = os.ReadDir(filepath.Join(folder, kind.subfolder)) // It is seldom there.
		}
		for _, entry := range entries {
			if entry.IsDir() || !strings.EqualFold(entry.Name(), kind.name) {
				continue
			}
			position := len(files)
			if entry.Name() == kind.name {
				position = first
			}
			name := filepath.ToSlash(filepath.Join(folder, kind.subfolder, entry.Name()))
			files = slices.Insert(files, position, InstructionFile{Scope: scope, Source: kind.source, Path: name})
		}
	}
	return files
}

type instructionText struct {
	textfile.Text
	file   InstructionFile
	target string
}

var errHidden = errors.New("it is hidden")

func (s *instructionStack) read(file InstructionFile) (*instructionText, error) {
	w := s.workspace
	if name, isInside := w.below(filepath.FromSlash(file.Path)); isInside && w.Hides(name) {
		return nil, errHidden
	}
	target, err := filepath.EvalSymlinks(file.Path)
	if err != nil {
		return nil, err
	}
	var opened *os.File
	switch name, isInside := w.below(target); {
	case isInside && w.Hides(name):
		err = errHidden
	case file.Scope == scopeGlobal:
		opened, err = textfile.OpenRegular(os.OpenFile, target)
	case !isInside:
		err = errors.New("it is a symlink that leaves the workspace")
	case slices.ContainsFunc(strings.Split(name, "/"), scan.IsGitName):
		// A remote's URL in .git/config can hold a token.
		err = errors.New("it is a symlink into .git")
	default:
		opened, _, err = nolink.Open(w.root, name)
	}
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	text, err := textfile.Read(opened, maxInstructionBytes)
	return &instructionText{Text: text, file: file, target: target}, err
}

func (s *instructionStack) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

func (s *instructionStack) summarize() {
	var innermost InstructionFile
	for _, file := range s.Files {
		if file.Source != sourceImport {
			innermost = file
		}
	}
	s.IsFound, s.Path, s.Content = true, innermost.Path, innermost.Content
	switch {
	case innermost.Scope == scopeGlobal:
		s.Source = "global"
	case innermost.Source == sourceClaude:
		s.Source = "repo:claude-md-fallback"
	default:
		s.Source = "repo"
	}
	if len(s.Files) > 1 {
		sections := make([]string, len(s.Files))
		for i, file := range s.Files {
			heading := file.Path
			if strings.ContainsFunc(heading, unicode.IsControl) {
				heading = strconv.Quote(heading)
			}
			sections[i] = "# " + heading + "\n\n" + strings.TrimSuffix(file.Content, "\n") + "\n"
		}
		s.Content = strings.Join(sections, "\n")
	}
	s.Bytes = len(s.Content)
}
