package view

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// Patch writes changes to the workspace as git apply takes them. A file that moved unchanged is a rename.
func (v *View) Patch(changes []Change) []byte {
	p := patch{newHash: sha1.New}
	// Git checks a binary file by its name in the repository's own hash.
	if slices.ContainsFunc(changes, Change.isBinary) {
		if repository := gitcmd.Enclosing(hostPath(Absolute(v.Root()))); repository != nil && repository.UsesSHA256() {
			p.newHash = sha256.New
		}
	}
	sources, isMoved := findRenames(changes)
	for _, change := range changes {
		switch source := sources[change.Path]; {
		case source != nil:
			p.rename(*source, change)
		case isMoved[change.Path]:
		case change.Old.isLink() && change.New.Exists:
			p.file(Change{Path: change.Path, Old: change.Old})
			p.file(Change{Path: change.Path, New: change.New})
		default:
			p.file(change)
		}
	}
	return p.Bytes()
}

func (c Change) isBinary() bool {
	return bytes.IndexByte(c.Old.Data, 0) >= 0 || bytes.IndexByte(c.New.Data, 0) >= 0
}

func findRenames(changes []Change) (sources map[string]*Change, isMoved map[string]bool) {
	removed := map[[sha256.Size]byte][]*Change{}
	for i, change := range changes {
		if !change.New.Exists && !change.Old.isLink() && len(change.Old.Data) > 0 {
			sum := sha256.Sum256(change.Old.Data)
			removed[sum] = append(removed[sum], &changes[i])
		}
	}
	sources, isMoved = map[string]*Change{}, map[string]bool{}
	for _, change := range changes {
		if change.Old.Exists || len(removed) == 0 {
			continue
		}
		if sum := sha256.Sum256(change.New.Data); len(removed[sum]) > 0 {
			source := removed[sum][0]
			sources[change.Path], isMoved[source.Path], removed[sum] = source, true, removed[sum][1:]
		}
	}
	return sources, isMoved
}

type patch struct {
	bytes.Buffer
	newHash func() hash.Hash
}

func (p *patch) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *patch) header(oldPath, newPath string, old, fresh Content) {
	p.line("diff --git %s %s", quoted("a/"+oldPath), quoted("b/"+newPath))
	switch {
	case !old.Exists:
		p.line("new file mode %o", gitMode(fresh.Mode))
	case !fresh.Exists:
		p.line("deleted file mode %o", gitMode(old.Mode))
	case gitMode(old.Mode) != gitMode(fresh.Mode):
		p.line("old mode %o\nnew mode %o", gitMode(old.Mode), gitMode(fresh.Mode))
	}
}

func (p *patch) rename(source, target Change) {
	p.header(source.Path, target.Path, source.Old, target.New)
	p.line("similarity index 100%%\nrename from %s\nrename to %s", quoted(source.Path), quoted(target.Path))
}

func (p *patch) file(c Change) {
	isSameData := bytes.Equal(c.Old.Data, c.New.Data)
	if c.Old.Exists && c.New.Exists && c.Old.Mode != c.New.Mode && gitMode(c.Old.Mode) == gitMode(c.New.Mode) {
		// Git skips this line, and whoever reviews the patch should know.
		p.line("# The mode of %s goes from %o to %o, which a patch can't carry.", quoted(c.Path), c.Old.Mode, c.New.Mode)
		if isSameData {
			return
		}
	}
	p.header(c.Path, c.Path, c.Old, c.New)
	switch {
	case isSameData:
	case c.isBinary():
		p.line("index %x..%x\nGIT binary patch", p.blobName(c.Old), p.blobName(c.New))
		p.literal(c.New.Data)
		p.literal(c.Old.Data)
	default:
		p.line("--- %s\n+++ %s", side("a/"+c.Path, c.Old), side("b/"+c.Path, c.New))
		hunks := diff.Diff("", c.Old.Data, "", c.New.Data)
		p.Write(hunks[bytes.Index(hunks, []byte("@@")):])
	}
}

func gitMode(mode fs.FileMode) uint32 {
	switch {
	case mode&fs.ModeSymlink != 0:
		return 0o120000
	case mode&0o100 != 0:
		return 0o100755
	}
	return 0o100644
}

func side(name string, content Content) string {
	switch name = quoted(name); {
	case !content.Exists:
		return "/dev/null"
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

// quoted spells a name in C's manner, if it is more than plain text.
func quoted(name string) string {
	if utf8.ValidString(name) && strings.TrimSpace(name) == name &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '"' || r == '\\' || !unicode.IsPrint(r) }) {
		return name
	}
	out := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ' || c > '~':
			out = fmt.Appendf(out, `\%03o`, c)
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

func (p *patch) blobName(content Content) []byte {
	sum := p.newHash()
	if !content.Exists {
		return make([]byte, sum.Size())
	}
	sum.Write(fmt.Appendf(nil, "blob %d\x00", len(content.Data)))
	sum.Write(content.Data)
	return sum.Sum(nil)
}

// literal writes data deflated, in RFC 1924's base 85. A letter starts each line, and counts its bytes.
func (p *patch) literal(data []byte) {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	const letters = 52
	var deflated bytes.Buffer
	compressor := zlib.NewWriter(&deflated)
	_, _ = compressor.Write(data) // A buffer takes everything.
	_ = compressor.Close()
	p.line("literal %d", len(data))
	for line := range slices.Chunk(deflated.Bytes(), letters) {
		p.WriteByte(digits[len("0123456789")+len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			copy(padded[:], group)
			number := binary.BigEndian.Uint32(padded[:])
			for weight := uint32(85 * 85 * 85 * 85); weight > 0; weight /= 85 {
				p.WriteByte(digits[number/weight%85])
			}
		}
		p.WriteByte('\n')
	}
	p.WriteByte('\n')
}
