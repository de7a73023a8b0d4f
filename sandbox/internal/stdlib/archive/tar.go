package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// readTarHeader reads no further than the header's end. It returns a TarInfo's attributes, or None at the archive's end.
func readTarHeader(t *o.Thread, a []o.Value) o.Value {
	header, err := tar.NewReader(source{t, a[0]}).Next()
	switch {
	case err == io.EOF:
		return o.None
	case errors.Is(err, io.ErrUnexpectedEOF):
		panic(moduleError(t, "tarfile", "ReadError", "truncated header"))
	case err != nil && !errors.Is(err, tar.ErrInsecurePath):
		panic(moduleError(t, "tarfile", "ReadError", "invalid header"))
	}
	fields, records := o.NewDict(), o.NewDict()
	isSparse := header.Typeflag == tar.TypeGNUSparse
	for _, key := range slices.Sorted(maps.Keys(header.PAXRecords)) {
		records.Set(t, files.Decode(t, key), files.Decode(t, header.PAXRecords[key]))
		isSparse = isSparse || strings.HasPrefix(key, "GNU.sparse.")
	}
	if isSparse {
		panic(o.Unsupported("a sparse file in a tar archive"))
	}
	for name, text := range textFields(header) {
		fields.SetString(name, files.Decode(t, *text))
	}
	for name, number := range map[string]int64{
		"mode": header.Mode, "uid": int64(header.Uid), "gid": int64(header.Gid), "size": header.Size, "mtime": header.ModTime.Unix(),
		"devmajor": header.Devmajor, "devminor": header.Devminor,
	} {
		fields.SetString(name, o.Int(number))
	}
	if header.PAXRecords["mtime"] != "" {
		fields.SetString("mtime", files.Seconds(header.ModTime))
	}
	fields.SetString("type", o.Bytes([]byte{header.Typeflag}))
	fields.SetString("pax_headers", records)
	return fields
}

func textFields(header *tar.Header) map[string]*string {
	return map[string]*string{"name": &header.Name, "linkname": &header.Linkname, "uname": &header.Uname, "gname": &header.Gname}
}

var tarFormats = [...]tar.Format{tar.FormatUSTAR, tar.FormatGNU, tar.FormatPAX}

// tarHeader returns the blocks that come before a member's data.
func tarHeader(t *o.Thread, a []o.Value) o.Value {
	member, format := a[0], t.Index(a[1])
	number := func(name string) int64 { return int64(t.Index(t.GetAttr(member, name))) }
	kind, seconds := o.BytesLike(t.GetAttr(member, "type")), t.Real(t.GetAttr(member, "mtime"))
	if format < 0 || format >= len(tarFormats) || len(kind) != 1 || !(math.Abs(seconds) < 1<<55) {
		panic(o.ValueError.Errorf("invalid format, type or time"))
	}
	header := &tar.Header{
		Typeflag: kind[0], Mode: number("mode") & 0o7777, Uid: int(number("uid")), Gid: int(number("gid")), Size: number("size"),
		Devmajor: number("devmajor"), Devminor: number("devminor"), Format: tarFormats[format],
		ModTime: time.Unix(int64(math.Floor(seconds)), 0),
	}
	for name, text := range textFields(header) {
		*text = files.Encode(t, t.GetAttr(member, name))
	}
	if header.Typeflag == tar.TypeDir && !strings.HasSuffix(header.Name, "/") {
		header.Name += "/"
	}
	if header.Format == tar.FormatPAX {
		header.ModTime = header.ModTime.Add(time.Duration(math.Round((seconds - math.Floor(seconds)) * 1e9)))
		header.PAXRecords = recordsOf(t, t.GetAttr(member, "pax_headers"))
	}
	return written(header)
}

// tarGlobalHeader returns the blocks of records that hold for all later members.
func tarGlobalHeader(t *o.Thread, a []o.Value) o.Value {
	return written(&tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: recordsOf(t, a[0])})
}

func recordsOf(t *o.Thread, given o.Value) map[string]string {
	records := map[string]string{}
	t.EachPair(given, func(key, value o.Value) { records[files.Encode(t, key)] = files.Encode(t, value) })
	return records
}

func written(header *tar.Header) o.Value {
	const blockSize = 512
	var blocks bytes.Buffer
	if err := tar.NewWriter(&blocks).WriteHeader(header); err != nil {
		panic(o.ValueError.Errorf("%s", strings.TrimPrefix(err.Error(), "archive/tar: ")))
	}
	return o.Bytes(blocks.String() + strings.Repeat("\x00", -blocks.Len()&(blockSize-1)))
}
