package builtins

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/periscope/periscope/facts"
)

// reach finds what a snippet's path names. The inventory is the allow-list: it holds nothing that is
// ignored or in .git, and opens its files through an os.Root.
func reach(ctx context.Context, from scope, name string) (files *facts.Inventory, target string, err error) {
	if files, err = from.Files(ctx); err != nil {
		return nil, "", err
	}
	if files.IsTruncated {
		from.warn("the workspace is too large to list whole, so ls, cat and rg see only part of it")
	}
	target, err = resolve(files, name)
	return files, target, err
}

// resolve gives the listed file or folder that name leads to, relative to the root.
func resolve(files *facts.Inventory, name string) (string, error) {
	refuse := func(why string) (string, error) { return "", raise("PermissionError", "'"+name+"' "+why) }
	root, full := filepath.FromSlash(files.Root), filepath.FromSlash(name)
	if !filepath.IsAbs(full) {
		full = filepath.Join(root, full)
	}
	relative, isInside := within(root, full)
	switch {
	case strings.ContainsRune(name, 0):
		return "", raise("ValueError", "embedded null byte")
	case !isInside:
		return refuse("is outside the workspace, " + files.Root)
	case slices.ContainsFunc(strings.Split(relative, "/"), func(part string) bool { return strings.EqualFold(part, ".git") }):
		return refuse("is in .git, which is out of reach; git() has the repository's state")
	}
	if resolved, err := filepath.EvalSymlinks(filepath.Join(root, relative)); err == nil {
		target, isInside := within(root, resolved)
		if _, isFile := files.Lookup(target); isInside && (isFile || target == "." || len(files.Under(target)) > 0) {
			return target, nil
		}
	}
	// Asking through a Root says nothing about what exists outside it.
	confined, err := os.OpenRoot(root)
	if err != nil {
		return "", err
	}
	defer confined.Close()
	info, err := confined.Stat(relative)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG):
		return "", raise("FileNotFoundError", fmt.Sprintf("[Errno 2] No such file or directory: '%s' (paths start at %s)", name, files.Root))
	case errors.Is(err, fs.ErrPermission):
		return refuse("is in a folder that the host may not read")
	case err != nil:
		return refuse("is a symlink that loops or leaves the workspace")
	case info.IsDir():
		return refuse("holds nothing in reach: it is empty or ignored")
	}
	return refuse("is out of reach: it is ignored, or no regular file")
}

func within(root, full string) (relative string, isInside bool) {
	relative, err := filepath.Rel(root, full)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

var errBinary = errors.New("binary file")

// lineReader reads text files of any size through one buffer.
type lineReader struct {
	files  *facts.Inventory
	buffer *bufio.Reader
}

func newLineReader(files *facts.Inventory) lineReader {
	return lineReader{files, bufio.NewReaderSize(nil, maxCatBytes+1)}
}

// each visits a file's lines, with their line ends, until visit fails; io.EOF ends it quietly.
// Of a line longer than the buffer, visit gets the start.
func (r lineReader) each(ctx context.Context, name string, visit func(number int, line []byte, isCut bool) error) error {
	file, err := r.files.Open(name)
	if err != nil {
		return osError(name, err)
	}
	defer file.Close()
	r.buffer.Reset(file)
	// Decoding is slow, so only a file that starts as a BOM does goes through it.
	var first [1]byte
	if _, _ = file.ReadAt(first[:], 0); first[0] >= 0xEF {
		r.buffer.Reset(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	}
	// As git does, take a NUL in the first 8,000 bytes for binary.
	if head, _ := r.buffer.Peek(8000); bytes.IndexByte(head, 0) >= 0 {
		return errors.Join(raise("ValueError", fmt.Sprintf("'%s' is a binary file, not text", name)), errBinary)
	}
	for number, isInLine := 0, false; ctx.Err() == nil; {
		line, err := r.buffer.ReadSlice('\n')
		isCut := errors.Is(err, bufio.ErrBufferFull)
		if len(line) > 0 && !isInLine {
			number++
			if stop := visit(number, line, isCut); errors.Is(stop, io.EOF) {
				return nil
			} else if stop != nil {
				return stop
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !isCut {
			return osError(name, err)
		}
		isInLine = isCut
	}
	return ctx.Err()
}

func withoutLineEnd(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
}

func osError(name string, err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	kind := "OSError"
	if errors.Is(err, fs.ErrNotExist) {
		kind = "FileNotFoundError"
	} else if errors.Is(err, fs.ErrPermission) {
		kind = "PermissionError"
	}
	return raise(kind, fmt.Sprintf("can't read '%s': %v", name, err))
}
