package pathlib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// What differs between POSIX and Windows paths. Both are held with forward slashes.

func (p *path) isWindows() bool { return p.class == pureWindowsPathClass }

// native gives text the flavour's separator.
func (p *path) native(text string) string {
	if p.isWindows() {
		return strings.ReplaceAll(text, "/", `\`)
	}
	return text
}

func (p *path) portable(text string) string {
	if p.isWindows() {
		return strings.ReplaceAll(text, `\`, "/")
	}
	return text
}

// folded returns the path in the form that is compared.
func (p *path) folded() *path {
	if !p.isWindows() {
		return p
	}
	twin := &path{p.class, strings.ToLower(p.anchor), make([]string, len(p.names))}
	for i, name := range p.names {
		twin.names[i] = strings.ToLower(name)
	}
	return twin
}

func (p *path) splitAnchor() (drive, root string) {
	if !p.isWindows() {
		return "", p.anchor
	}
	drive, root, _ = splitDrive(p.anchor)
	return drive, root
}

func (p *path) isAbsolute() bool {
	drive, root := p.splitAnchor()
	return root != "" && (drive != "" || !p.isWindows()) || strings.HasPrefix(drive, "//")
}

// parse joins segments into a path of p's flavour.
func (p *path) parse(t *o.Thread, segments ...o.Value) *path {
	texts := make([]string, len(segments))
	for i, segment := range segments {
		t.Tick()
		texts[i] = p.portable(segmentText(t, segment))
	}
	if !p.isWindows() {
		root, rest := posixpath.SplitRoot(posixpath.Join(t, texts))
		return &path{p.class, root, posixpath.Names(t, rest)}
	}
	drive, root, rest := splitDrive(joinWindows(t, texts))
	if isWholeShare(drive) {
		root = "/"
	}
	return &path{p.class, drive + root, posixpath.Names(t, rest)}
}

// splitDrive knows drive letters, shares such as //host/share, and devices such as //?/c:.
func splitDrive(text string) (drive, root, rest string) {
	_, size := wtf8.Decode(text)
	if strings.HasPrefix(text, "//") {
		start := 2
		if long := "//?/UNC/"; len(text) >= len(long) && strings.EqualFold(text[:len(long)], long) {
			start = len(long)
		}
		drive = text
		if pieces := strings.SplitN(text[start:], "/", 3); len(pieces) == 3 {
			drive = text[:len(text)-len(pieces[2])-1]
		}
	} else if strings.HasPrefix(text[size:], ":") && text[0] != '/' {
		drive = text[:size+1]
	}
	rest, hasRoot := strings.CutPrefix(text[len(drive):], "/")
	if hasRoot {
		root = "/"
	}
	return drive, root, rest
}

// isWholeShare reports whether a drive names both a host and a share, and so has a root.
func isWholeShare(drive string) bool {
	pieces := strings.Split(drive, "/")
	return !strings.HasSuffix(drive, "/") && (len(pieces) == 6 || len(pieces) == 4 && !strings.Contains("?.", pieces[2]))
}

// joinWindows starts over at another drive, and keeps the drive at a root.
func joinWindows(t *o.Thread, texts []string) string {
	var drive, root string
	var tails []string
	for _, text := range texts {
		nextDrive, nextRoot, rest := splitDrive(text)
		if nextRoot != "" || nextDrive != "" && !strings.EqualFold(nextDrive, drive) {
			root, tails = nextRoot, nil
		}
		if nextDrive != "" {
			drive = nextDrive
		}
		tails = append(tails, strings.TrimLeft(rest, "/"))
	}
	tail := posixpath.Join(t, tails)
	if tail != "" && drive != "" && !strings.HasSuffix(drive, ":") && !strings.HasSuffix(drive, "/") {
		root = "/"
	}
	return drive + root + tail
}

func asURI(t *o.Thread, _ o.Value, p *path, _ []o.Value) o.Value {
	if !p.isAbsolute() {
		panic(o.ValueError.Errorf("relative path can't be expressed as a file URI"))
	}
	prefix, rest := "file://", p.text()
	if drive, _ := p.splitAnchor(); strings.HasPrefix(drive, "/") {
		prefix = "file:"
	} else if drive != "" {
		prefix, rest = "file:///"+drive, rest[len(drive):]
	}
	return o.NewStr(prefix + t.Str(t.CallMethod(t.Env.Import("urllib.parse"), "quote", o.NewStr(rest))))
}

func defineWindowsPath(c *o.Class) {
	o.Getter(c, "parser", func(t *o.Thread, _ o.Value) o.Value { return t.Env.Import("ntpath") })
	method(c, "is_reserved()", func(*o.Thread, o.Value, *path, []o.Value) o.Value {
		panic(o.Unsupported("PureWindowsPath.is_reserved()"))
	})
}
