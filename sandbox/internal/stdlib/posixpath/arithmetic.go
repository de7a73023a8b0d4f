package posixpath

import (
	"path"
	"strings"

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

func split(text string) (head, tail string) {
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

// NeedsWorkingDirectory is the error for a result that depends on where the process is.
func NeedsWorkingDirectory(what string) *o.Exception {
	return o.Boundary("The working directory, which "+what+" needs here,", "Start from an absolute path, such as git()['root']")
}

// relative needs no working directory when both paths are absolute, or both relative and start stays inside it.
func relative(t *o.Thread, target, start string) string {
	to, from := Names(t, path.Clean(target)), Names(t, path.Clean(start))
	shared := SharedLength(to, from)
	if path.IsAbs(target) != path.IsAbs(start) || shared < len(from) && from[shared] == ".." {
		panic(NeedsWorkingDirectory("relpath()"))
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

// ExpandUser replaces a leading "~" with the HOME that the snippet has set.
func ExpandUser(t *o.Thread, text string) string {
	if !strings.HasPrefix(text, "~") {
		return text
	}
	home, isSet := variable(t, "HOME")
	if !isSet || !strings.HasPrefix(text+"/", "~/") {
		panic(o.Boundary("The home directory", o.InsteadOfFiles))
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
