package facts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/periscope/periscope/facts/internal/scan"
	"github.com/periscope/periscope/facts/internal/textfile"
)

const (
	maxInstructionBytes = 256 << 10

	scopeGlobal  = "global"
	scopeProject = "project"
	sourceAgents = "agents-md"
	sourceClaude = "claude-md"
)

func (w *Workspace) readInstructions(context.Context) (*Instructions, error) {
	stack := instructionStack{root: w.root, Instructions: Instructions{Files: []InstructionFile{}}}
	if folder := globalConfigFolder(); folder != "" {
		stack.addFolder(scopeGlobal, folder)
	}
	var folders []string
	for folder := w.dir; len(folder) > len(w.root); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	for _, folder := range slices.Backward(append(folders, w.root)) {
		stack.addFolder(scopeProject, folder)
	}
	stack.summarize()
	return &stack.Instructions, nil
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
	root string
	// targets are the files' real paths, so that one text behind two symlinks counts once.
	targets []string
}

// addFolder adds the folder's best file. An empty one counts only when no other has text.
func (s *instructionStack) addFolder(scope, folder string) {
	var best *instructionText
	for _, file := range s.candidates(scope, folder) {
		text, err := s.read(file)
		if err != nil {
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
	file := best.file
	file.Path, file.Content, file.Bytes = printablePath(file.Path), best.Content, len(best.Content)
	s.Files, s.targets = append(s.Files, file), append(s.targets, best.target)
	if best.IsTruncated {
		s.IsTruncated = true
		s.warn("%q was cut to its first %d KiB", file.Path, maxInstructionBytes>>10)
	}
	if best.IsLossy {
		s.warn("%q is not valid UTF-8 or UTF-16: its invalid bytes were replaced with U+FFFD", file.Path)
	}
}

// candidates lists the folder's instruction files, best first.
func (s *instructionStack) candidates(scope, folder string) []InstructionFile {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.warn("%q could not be searched for instructions: %v", filepath.ToSlash(folder), scan.Cause(err))
	}
	var files []InstructionFile
	for _, kind := range []struct{ name, source string }{{"AGENTS.md", sourceAgents}, {"CLAUDE.md", sourceClaude}} {
		first := len(files)
		for _, entry := range entries {
			if entry.IsDir() || !strings.EqualFold(entry.Name(), kind.name) {
				continue
			}
			position := len(files)
			if entry.Name() == kind.name {
				position = first
			}
			path := filepath.ToSlash(filepath.Join(folder, entry.Name()))
			files = slices.Insert(files, position, InstructionFile{Scope: scope, Source: kind.source, Path: path})
		}
	}
	return files
}

type instructionText struct {
	textfile.Text
	file   InstructionFile
	target string
}

func (s *instructionStack) read(file InstructionFile) (*instructionText, error) {
	target, err := filepath.EvalSymlinks(file.Path)
	if err != nil {
		return nil, err
	}
	open, name := textfile.OpenFunc(os.OpenFile), target
	if file.Scope == scopeProject {
		if name, err = filepath.Rel(s.root, target); err != nil || !filepath.IsLocal(name) {
			return nil, errors.New("it is a symlink that leaves the workspace")
		}
		// A remote's URL in .git/config can hold a token.
		if slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), scan.IsGitName) {
			return nil, errors.New("it is a symlink into .git")
		}
		root, err := os.OpenRoot(s.root)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		open = root.OpenFile
	}
	opened, err := textfile.OpenRegular(open, name)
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
	if len(s.Files) == 0 {
		return
	}
	innermost := s.Files[len(s.Files)-1]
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
