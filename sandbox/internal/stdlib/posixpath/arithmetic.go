package posixpath

import (
	"path"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Join appends paths, starting over at each absolute one.
func Join(t *o.Thread, paths []string) string {
	out, isOpen := t.NewBuilder(), false
	for _, next := range paths {
		if t.Tick(); strings.HasPrefix(next, "/") {
			out = t.NewBuilder()
		} else if isOpen {
			out.AddByte('/')
		}
		out.Add(next)
		isOpen = next != "" && !strings.HasSuffix(next, "/")
	}
	return out.String()
}

// SplitRoot takes off the root: none, one slash, or exactly two, to which POSIX allows a meaning of their own.
func SplitRoot(text string) (root, rest string) {
	length := len(text) - len(strings.TrimLeft(text, "/"))
	if length > 2 {
		length = 1
	}
	return text[:length], text[length:]
}

// Names lists a path's components, without empty ones and ".".
func Names(t *o.Thread, text string) []string {
	count := strings.Count(text, "/") + 1
	t.Reserve(count, o.ValueSize)
	names := make([]string, 0, count)
	for name := range strings.SplitSeq(text, "/") {
		if name != "" && name != "." {
			names = append(names, name)
		}
	}
	return names
}

// SharedLength counts the items that two lists start with alike.
func SharedLength[T comparable](a, b []T) (length int) {
	for length < len(a) && length < len(b) && a[length] == b[length] {
		length++
	}
	return length
}

func normalize(text string) string {
	if root, _ := SplitRoot(text); root == "//" {
		return "/" + path.Clean(text)
	}
	return path.Clean(text)
}

// Split is os.path.split.
func Split(text string) (head, tail string) {
	head, tail = path.Split(text)
	if trimmed := strings.TrimRight(head, "/"); trimmed != "" {
		head = trimmed
	}
	return head, tail
}

func splitExtension(text string) (stem, extension string) {
	_, name := path.Split(text)
	extension = path.Ext(strings.TrimLeft(name, "."))
	return text[:len(text)-len(extension)], extension
}

// Absolute puts the working directory before a relative path. what needs it, as "abspath()" does.
func Absolute(t *o.Thread, text, what string) string {
	if path.IsAbs(text) {
		return text
	}
	return files.Join(files.Decode(t, files.Require(t, "The working directory, which "+what+" needs here,").WorkingDir()).String(), text)
}

// relative needs no working directory when both paths are absolute, or both relative and start stays inside it.
func relative(t *o.Thread, target, start string) string {
	to, from := Names(t, path.Clean(target)), Names(t, path.Clean(start))
	shared := SharedLength(to, from)
	if path.IsAbs(target) != path.IsAbs(start) || !path.IsAbs(target) && files.Of(t).IsPresent() || shared < len(from) && from[shared] == ".." {
		return relative(t, Absolute(t, target, "relpath()"), Absolute(t, start, "relpath()"))
	}
	return path.Clean(strings.Repeat("../", len(from)-shared) + strings.Join(to[shared:], "/"))
}

func commonPath(t *o.Thread, paths []string) string {
	common := Names(t, paths[0])
	for _, other := range paths[1:] {
		if t.Tick(); path.IsAbs(other) != path.IsAbs(paths[0]) {
			panic(o.ValueError.Errorf("Can't mix absolute and relative paths"))
		}
		common = common[:SharedLength(common, Names(t, other))]
	}
	if path.IsAbs(paths[0]) {
		return "/" + strings.Join(common, "/")
	}
	return strings.Join(common, "/")
}

// variable reads os.environ, which holds only what the snippet has put there.
func variable(t *o.Thread, name string) (value string, isSet bool) {
	found := t.CallMethod(t.GetAttr(t.Env.Import("os"), "environ"), "get", o.NewStr(strings.ToValidUTF8(name, "?")))
	return t.Str(found), found != o.None
}

// noHome stands for the home directory, and lies outside the boundary.
const noHome = "/home/sandbox"

// ExpandUser replaces a leading "~" with the HOME that the snippet has set. There are no other users.
func ExpandUser(t *o.Thread, text string) string {
	if !strings.HasPrefix(text, "~") {
		return text
	}
	home, isSet := variable(t, "HOME")
	if isOwn := strings.HasPrefix(text+"/", "~/"); !isSet || !isOwn {
		if files.Require(t, "The home directory"); !isOwn {
			return text
		}
		home = noHome
	}
	if expanded := strings.TrimRight(home, "/") + text[1:]; expanded != "" {
		return expanded
	}
	return "/"
}

func expandVariables(t *o.Thread, text string) string {
	out, lastBrace := t.NewBuilder(), len(text)-strings.LastIndexByte(text, '}')
	for {
		t.Tick()
		literal, rest, found := strings.Cut(text, "$")
		if out.Add(literal); !found {
			return out.String()
		}
		text = strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
		name := rest[:len(rest)-len(text)]
		if strings.HasPrefix(rest, "{") && len(rest) > lastBrace {
			name, text, _ = strings.Cut(rest[1:], "}")
		}
		value, isSet := variable(t, name)
		if !isSet {
			value = "$" + rest[:len(rest)-len(text)]
		}
		out.Add(value)
	}
}
