package bridge

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/periscope/periscope/facts/view"
)

// blockBytes is how much of a file one line of a recording holds. It is part of the format.
const blockBytes = 1 << 20

type recordedInfo struct {
	// Name is an entry's in a list. A stat has Path instead, if it stopped at a symlink on the way.
	Name     view.Text `json:"name,omitempty"`
	Path     view.Text `json:"path,omitempty"`
	Kind     string    `json:"kind,omitempty"`
	Size     int64     `json:"size,omitempty"`
	Mode     uint32    `json:"mode,omitempty"`
	Modified int64     `json:"mtime_ns,omitempty"`
	Link     view.Text `json:"link,omitempty"`
}

func recordInfo(info view.Info) recordedInfo {
	kind := map[fs.FileMode]string{0: "file", fs.ModeDir: "folder", fs.ModeSymlink: "symlink"}[info.Mode.Type()]
	r := recordedInfo{Kind: kind, Size: info.Size, Mode: uint32(info.Mode.Perm()), Link: view.Text(info.Link)}
	if !info.ModTime.IsZero() {
		r.Modified = info.ModTime.UnixNano()
	}
	return r
}

func (r recordedInfo) at(full string) view.Info {
	kind := map[string]fs.FileMode{"folder": fs.ModeDir, "symlink": fs.ModeSymlink}[r.Kind]
	return view.Info{Path: full, Size: r.Size, Mode: kind | fs.FileMode(r.Mode).Perm(), ModTime: time.Unix(0, r.Modified), Link: string(r.Link)}
}

// fileAnswer is the result of a stat, a list or a read.
type fileAnswer struct {
	Failure *view.Error `json:"failure,omitempty"`
	recordedInfo
	Entries []recordedInfo `json:"entries,omitempty"`
	// Bytes that aren't UTF-8 are in Base64, and others in Text.
	Text   string `json:"text,omitempty"`
	Base64 []byte `json:"base64,omitempty"`
}

func readAnswer(data []byte, info view.Info) fileAnswer {
	if utf8.Valid(data) {
		return fileAnswer{recordedInfo: recordInfo(info), Text: string(data)}
	}
	return fileAnswer{recordedInfo: recordInfo(info), Base64: data}
}

// asker keeps the disk's answers, or gives kept ones. A new answer passes through finish, if there is one.
type asker interface {
	ask(ctx context.Context, q fileQuestion, live func() (fileAnswer, error), finish func(*fileAnswer)) (fileAnswer, error)
}

// askedDisk is a disk behind an asker. Live or kept, an answer takes the same form, so both agree.
type askedDisk struct {
	asker asker
	live  view.Disk
}

// recordedDisk is the disk of a recording or a replay.
type recordedDisk struct {
	askedDisk
	host *Host
}

func (d askedDisk) Stat(ctx context.Context, full string) (view.Info, error) {
	answer, err := d.asker.ask(ctx, fileQuestion{call: statCall, path: full}, func() (fileAnswer, error) {
		info, err := d.live.Stat(ctx, full)
		answer := fileAnswer{recordedInfo: recordInfo(info)}
		if info.Path != full {
			answer.Path = view.Text(info.Path)
		}
		return answer, err
	}, nil)
	if stop := string(answer.Path); stop != "" && len(stop) < len(full) {
		full = stop
	}
	return answer.at(full), err
}

func (d askedDisk) ReadDir(ctx context.Context, full string) ([]view.Info, error) {
	answer, err := d.asker.ask(ctx, fileQuestion{call: listCall, path: full}, func() (answer fileAnswer, _ error) {
		infos, err := d.live.ReadDir(ctx, full)
		for _, info := range infos {
			entry := recordInfo(info)
			entry.Name = view.Text(path.Base(info.Path))
			answer.Entries = append(answer.Entries, entry)
		}
		return answer, err
	}, nil)
	infos := make([]view.Info, len(answer.Entries))
	for i, entry := range answer.Entries {
		if infos[i] = entry.at(path.Join(full, string(entry.Name))); path.Dir(infos[i].Path) != full || infos[i].Path == full {
			return nil, fmt.Errorf("the replay file lists %q in %s, which is no name", entry.Name, full)
		}
	}
	return infos, err
}

// Read goes by whole blocks, so that a recording doesn't depend on the sizes in which a release reads.
func (d recordedDisk) Read(ctx context.Context, full string, offset int64, most int) (data []byte, _ view.Info, _ error) {
	for {
		start := offset - offset%blockBytes
		answer, err := d.block(ctx, full, start)
		if err != nil {
			return nil, view.Info{}, err
		}
		if len(answer.Base64) == 0 && answer.Size > start && d.host.player != nil {
			return nil, view.Info{}, fmt.Errorf("the replay file's line for reading %s has a size, but neither text nor base64", full)
		}
		rest := answer.Base64[min(offset-start, int64(len(answer.Base64))):]
		data = append(data, rest[:min(len(rest), most-len(data))]...)
		if offset = start + blockBytes; len(data) == most || len(answer.Base64) < blockBytes {
			return slices.Clip(data), answer.at(full), nil
		}
	}
}

// block gives an answer with all its bytes in Base64, and with no secret masked unless it is replayed.
func (d recordedDisk) block(ctx context.Context, full string, start int64) (fileAnswer, error) {
	var unmasked []byte
	return d.asker.ask(ctx, fileQuestion{call: readCall, path: full, offset: start}, func() (fileAnswer, error) {
		data, info, err := d.live.Read(ctx, full, start, blockBytes)
		if unmasked = data; d.host.recorder != nil {
			data = d.host.recorder.secrets.mask(data)
		}
		return readAnswer(data, info), err
	}, func(answer *fileAnswer) {
		if unmasked == nil {
			unmasked = append(answer.Base64, answer.Text...)
		}
		answer.Text, answer.Base64 = "", unmasked
	})
}
