package scan

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// Where the fields of a record of getdents64 begin.
const recordSizeAt, recordKindAt, recordNameAt = 16, 18, 19

// record is an entry that still lies in the kernel's answer.
type record struct {
	start, end int
	kind       byte
}

// readingRoom serves one folder after another.
type readingRoom struct {
	data    []byte
	records []record
}

var readingRooms = sync.Pool{New: func() any { return new(readingRoom) }}

// readEntries allocates twice for a folder, where os.ReadDir does so twice for each entry.
func readEntries(dir, prefix string) ([]entry, error) {
	opened, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	defer opened.close()
	room := readingRooms.Get().(*readingRoom)
	defer readingRooms.Put(room)
	if !room.fill(opened) {
		return readPortably(dir, prefix)
	}
	return room.entries(prefix), nil
}

// fill fails on any error, and on a file system that doesn't give kinds.
func (r *readingRoom) fill(folder openedFolder) (isWhole bool) {
	r.data, r.records = r.data[:0], r.records[:0]
	for {
		r.data = slices.Grow(r.data, 16<<10)
		at := len(r.data)
		size, err := unix.Getdents(int(folder), r.data[at:cap(r.data)])
		if err != nil || size == 0 {
			return err == nil
		}
		for r.data = r.data[:at+size]; at < len(r.data); at += int(binary.NativeEndian.Uint16(r.data[at+recordSizeAt:])) {
			start, kind := at+recordNameAt, r.data[at+recordKindAt]
			name := r.data[start : start+bytes.IndexByte(r.data[start:], 0)]
			if kind == unix.DT_UNKNOWN {
				return false
			} else if string(name) != "." && string(name) != ".." {
				r.records = append(r.records, record{start, start + len(name), kind})
			}
		}
	}
}

func (r *readingRoom) entries(prefix string) []entry {
	slices.SortFunc(r.records, func(a, b record) int { return bytes.Compare(r.data[a.start:a.end], r.data[b.start:b.end]) })
	size := 0
	for _, each := range r.records {
		size += len(prefix) + each.end - each.start
	}
	var paths strings.Builder
	paths.Grow(size)
	entries := make([]entry, len(r.records))
	for i, each := range r.records {
		start := paths.Len()
		paths.WriteString(prefix)
		paths.Write(r.data[each.start:each.end])
		path := paths.String()[start:]
		entries[i] = entry{path, path[len(prefix):], kindOf(each.kind)}
	}
	return entries
}

func kindOf(recorded byte) fs.FileMode {
	switch recorded {
	case unix.DT_REG:
		return 0
	case unix.DT_DIR:
		return fs.ModeDir
	case unix.DT_LNK:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}
