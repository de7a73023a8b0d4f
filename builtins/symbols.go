package builtins

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/periscope/periscope/digest"
	"github.com/periscope/periscope/sandbox"
)

const maxLocated = 1000

// symbols holds the index that all the sessions of one host share.
type symbols struct{ index digest.Index }

func symbolBindings() []Binding {
	binding := func(name, doc string) Binding {
		return Binding{name: name, doc: doc, capability: Files, kind: sandbox.Timed}
	}
	s := &symbols{}
	return []Binding{
		bind(binding("outline", "A file's declarations.\n\n"+
			"line to end_line is the whole declaration, without the comments and decorators above it. "+
			"language is None for a file in no language that has outlines."), readOutline),
		bind(binding("find_symbol", "Takes Class.method too.\n\n"+
			"Finds where a name is defined and used. By name, not by type: Class narrows the definitions only. Never in comments or the text of strings. "+
			"within is the innermost symbol around a reference, as Parent.name. At most 10,000 of each."), s.find),
		bind(binding("locate", "The files likeliest to change for a task or a whole bug report.\n\n"+
			"Goes by words, names, paths, tracebacks and history; the first line counts most. "+
			"score is a file's share of the evidence, from 0 to 1, and symbols are its best matches."), s.locate),
		bind(binding("repo_digest", "An overview, with outlines of the files that matter most.\n\n"+
			"At most 8,000 bytes."), s.digest),
	}
}

type outlineCall struct {
	Path string `json:"path"`
}

func readOutline(ctx context.Context, from scope, call outlineCall) (none digest.Outline, _ error) {
	file, err := reach(ctx, from, call.Path)
	if err != nil {
		return none, err
	}
	if file.info.Mode.IsDir() {
		return none, raise("IsADirectoryError", fmt.Sprintf("'%s' is a folder; outline() takes one file", call.Path))
	}
	file.view.NoteShown(ctx, file.name)
	found, err := digest.ReadOutline(ctx, file.view, file.name)
	if err != nil {
		return none, osError(call.Path, err)
	}
	if found.IsTruncated {
		from.warn(fmt.Sprintf("outline read only the first 16 MiB of '%s'", call.Path))
	}
	return found, nil
}

type findSymbolCall struct {
	Name string `json:"name"`
}

func (c findSymbolCall) check() error {
	if c.Name == "" || strings.ContainsAny(c.Name, " \t\r\n(") && !strings.Contains(c.Name, "operator") {
		return fmt.Errorf("%q is not a name such as total or Cart.total; rg() searches for text", c.Name)
	}
	return nil
}

func (s *symbols) find(ctx context.Context, from scope, call findSymbolCall) (none digest.Occurrences, _ error) {
	files, err := from.view(ctx)
	if err != nil {
		return none, err
	}
	found, err := s.index.FindSymbol(ctx, files, call.Name)
	for _, gap := range found.Gaps {
		from.warn("find_symbol: " + gap)
	}
	shown := map[string]bool{}
	for _, definition := range found.Definitions {
		shown[definition.Path] = true
	}
	for _, reference := range found.References {
		shown[reference.Path] = true
	}
	for name := range shown {
		files.NoteShown(ctx, name)
	}
	return found, err
}

type locateCall struct {
	Text  string `json:"text"`
	Limit int    `json:"limit" default:"10"`
}

func (c locateCall) check() error {
	switch {
	case strings.TrimSpace(c.Text) == "":
		return errors.New("text is empty: describe the task, or paste the bug report")
	case c.Limit < 1 || c.Limit > maxLocated:
		return fmt.Errorf("limit must be from 1 to %d, not %d", maxLocated, c.Limit)
	}
	return nil
}

func (s *symbols) locate(ctx context.Context, from scope, call locateCall) (none digest.Candidates, _ error) {
	files, err := from.view(ctx)
	if err != nil {
		return none, err
	}
	found, err := s.index.Locate(ctx, files, checkedOut(ctx, from), call.Text, call.Limit)
	for _, gap := range found.Gaps {
		from.warn("locate: " + gap)
	}
	for _, file := range found.Files {
		if len(file.Symbols) > 0 {
			files.NoteShown(ctx, file.Path)
		}
	}
	return found, err
}

type digestCall struct {
	Task string `json:"task,omitempty"`
}

func (s *symbols) digest(ctx context.Context, from scope, call digestCall) (string, error) {
	files, err := from.view(ctx)
	if err != nil {
		return "", err
	}
	return s.index.Digest(ctx, files, checkedOut(ctx, from), digest.Options{Task: call.Task})
}

// checkedOut is empty if there is no commit, or git fails: reading the history then says why.
func checkedOut(ctx context.Context, from scope) string {
	if git, err := from.Snapshot().Git(ctx); err == nil && git != nil && git.Head != nil {
		return *git.Head
	}
	return ""
}
