package gitcmd

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

// The modes of a tree's entries.
const (
	ModeFile       = 0o100644
	ModeExecutable = 0o100755
	ModeSymlink    = 0o120000
	ModeFolder     = 0o40000
	ModeSubmodule  = 0o160000
)

const maxTreeBytes = 64 << 20

var (
	// ErrAbsent is the error for an object that the repository lacks.
	ErrAbsent = errors.New("an object is absent")
	// ErrTooLarge is the error for an object or a list over its bound.
	ErrTooLarge = errors.New("it is too large")
)

// Objects reads objects through one process. Names go in as data, so none can be an option.
type Objects struct{ dialogue }

// Objects must be closed.
func (r *Repository) Objects() *Objects {
	return &Objects{dialogue{repository: r, call: r.onHistory("cat-file", "--batch")}}
}

// onHistory is a call that reads commits alone. With no index, git never takes a file's text from the disk.
func (r *Repository) onHistory(args ...string) call {
	if !r.IsBare {
		args = append([]string{r.workTree()}, args...)
	}
	return call{dir: r.Root, args: args, variables: []string{"GIT_INDEX_FILE=" + r.GitDir + "/no-such-index", "GIT_LITERAL_PATHSPECS=1"}}
}

type object struct {
	id, kind string
	data     []byte
}

func (o *Objects) read(ctx context.Context, name string, maxBytes int) (found object, err error) {
	if strings.ContainsAny(name, "\n\r\x00") {
		return found, ErrAbsent
	}
	err = o.ask(ctx, name+"\n", func(output *bufio.Reader) error {
		lines := fieldReader{source: output, end: '\n'}
		header := strings.Split(lines.next(maxNameBytes), " ")
		size, err := strconv.Atoi(header[len(header)-1])
		if lines.err != nil || err != nil || len(header) != 3 || !isObjectID(header[0]) {
			return lines.err
		}
		if size > maxBytes {
			return ErrTooLarge
		}
		data := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(output, data); err != nil {
			return io.ErrUnexpectedEOF
		}
		found = object{header[0], header[1], data[:size]}
		return nil
	})
	if err == nil && found.id == "" {
		err = ErrAbsent
	}
	return found, err
}

// Commit gives the id of the commit that a revision names. The error for anything else, a blob or a tree
// included, is ErrAbsent or a Refusal.
func (o *Objects) Commit(ctx context.Context, revision string) (string, error) {
	// A search of messages takes all that follows it for its pattern.
	if !strings.HasPrefix(revision, ":/") {
		revision += "^{commit}"
	}
	found, err := o.read(ctx, revision, maxTreeBytes)
	if err == nil && found.kind != "commit" {
		return "", ErrAbsent
	}
	return found.id, err
}

// Blob reads a file's content.
func (o *Objects) Blob(ctx context.Context, id string, maxBytes int) ([]byte, error) {
	found, err := o.read(ctx, id, maxBytes)
	return found.data, err
}

// A Version is what a path holds. Its Mode is 0 where there is nothing.
type Version struct {
	Path string
	Mode uint32
	// ID is all zeros for a file that is read from the disk.
	ID string
}

// Find walks down a commit's tree to a clean path, or to the symlink or submodule on the way to it.
func (o *Objects) Find(ctx context.Context, commit, path string) (Version, error) {
	at := Version{Mode: ModeFolder, ID: commit + "^{tree}"}
	for part := range strings.SplitSeq(path, "/") {
		if at.Mode == ModeSymlink || at.Mode == ModeSubmodule {
			break
		}
		if at.Mode != ModeFolder {
			return Version{}, fs.ErrNotExist
		}
		tree, err := o.read(ctx, at.ID, maxTreeBytes)
		if err != nil {
			return Version{}, err
		}
		at.Path = strings.TrimPrefix(at.Path+"/"+part, "/")
		if at.Mode, at.ID = treeEntry(tree, part); at.Mode == 0 {
			return Version{}, fs.ErrNotExist
		}
	}
	return at, nil
}

// treeEntry searches entries of the form "<mode> <name>\0<id in bytes>".
func treeEntry(tree object, wanted string) (mode uint32, id string) {
	for data, idBytes := tree.data, len(tree.id)/2; ; {
		label, rest, _ := bytes.Cut(data, []byte{0})
		if len(rest) < idBytes {
			return 0, ""
		}
		if octal, name, _ := bytes.Cut(label, []byte(" ")); string(name) == wanted {
			return parseMode(string(octal)), hex.EncodeToString(rest[:idBytes])
		}
		data = rest[idBytes:]
	}
}

func parseMode(octal string) uint32 {
	mode, _ := strconv.ParseUint(octal, 8, 32)
	return uint32(mode)
}

// newHash is the function that made an id.
func newHash(id string) hash.Hash {
	if len(id) == 2*sha256.Size {
		return sha256.New()
	}
	return sha1.New()
}

// ObjectID is the id of a blob or tree in the repository that sample is an id of.
func ObjectID(sample, kind string, data []byte) string {
	sum := newHash(sample)
	_, _ = fmt.Fprintf(sum, "%s %d\x00%s", kind, len(data), data)
	return hex.EncodeToString(sum.Sum(nil))
}
