package glob

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/fnmatch"
	"github.com/periscope/periscope/sandbox/internal/stdlib/re"
)

func translate(t *o.Thread, a []o.Value) o.Value {
	pat, isRecursive, includesHidden, seps := a[0], t.Truth(a[1]), t.Truth(a[2]), a[3]
	pattern, skipsHidden := o.Text(pat, "translate() argument"), !includesHidden
	members, separator := separatorsOf(t, seps)
	wild, visible := "[^"+members+"]", "[^"+members+".][^"+members+"]*"
	name, folders, rest := wild+"+", "(?:.+"+separator+")?", ".*"
	if skipsHidden {
		name, folders = visible, "(?:"+visible+separator+")*"
		rest = folders + "(?:" + visible + ")?"
	}
	parts := t.Collect(t.CallMethod(t.Env.Import("re"), "split", o.NewStr(separator), o.NewStr(pattern)))
	out := t.NewBuilder()
	out.Add("(?s:")
	for i, each := range parts {
		t.Tick()
		part, isLast := t.Str(each), i == len(parts)-1
		switch isDeep := isRecursive && part == "**"; {
		case isDeep && isLast:
			out.Add(rest)
		case isDeep:
			if t.Str(parts[i+1]) != "**" {
				out.Add(folders)
			}
			continue
		case part == "*":
			out.Add(name)
		default:
			if skipsHidden && strings.IndexAny(part, "*?") == 0 {
				out.Add(`(?!\.)`)
			}
			out.Add(fnmatch.Compile(t, part).RegexOfName(t, wild))
		}
		if !isLast {
			out.Add(separator)
		}
	}
	out.Add(`)\Z`)
	return out.Str()
}

// separatorsOf gives them as the members of a set, and as an expression that takes any one.
func separatorsOf(t *o.Thread, given o.Value) (members, anyOne string) {
	if !t.Truth(given) {
		return "/", "/"
	}
	separators, escaped := t.Collect(given), t.NewBuilder()
	for _, separator := range separators {
		escaped.Add(re.Escape(t, o.Text(separator, "a separator")))
	}
	if members = escaped.String(); len(separators) == 1 {
		return members, members
	}
	return members, "[" + members + "]"
}
