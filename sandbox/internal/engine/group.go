package engine

import (
	"encoding/json"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// MaxMemberName bounds the name of a group's member, in bytes.
const MaxMemberName = 512

var groupClass = o.NewClass("tool_group").Final()

// group is a name whose attributes are Async functions. Only the host knows which there are.
type group struct {
	name string
	// members is the host's latest list. It is asked again for a name that isn't there.
	members   []string
	functions map[string]o.Value
}

func (*group) Type() *o.Type { return groupClass.AsType() }

// ask puts one of the questions that package sandbox describes under Group.
func (g *group) ask(t *o.Thread, question ...string) o.Value {
	args, _ := json.Marshal(question) // Strings always encode.
	return environmentOf(t).call(Call{Name: g.name, Args: args}, Untimed)
}

func (g *group) list(t *o.Thread, question string) (isKnown bool) {
	names, isKnown := g.ask(t, question).(*o.List)
	if isKnown {
		g.members = nil
		for _, name := range names.Items {
			g.members = append(g.members, t.Str(name))
		}
	}
	return isKnown
}

// mayHave gives a name the benefit of the doubt while the members aren't known: its call will then say what is wrong.
func (g *group) mayHave(t *o.Thread, name string) bool {
	if slices.Contains(g.members, name) {
		return true
	}
	if strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") || len(name) > MaxMemberName {
		return false
	}
	isKnown := false
	t.Try(func() { isKnown = g.list(t, "peek") })
	return !isKnown || slices.Contains(g.members, name)
}

func (g *group) member(t *o.Thread, name string) o.Value {
	if !g.mayHave(t, name) {
		hint := didYouMean(name, g.members) + " help(" + g.name + ") lists its tools."
		panic(o.AttributeError.Errorf("%s has no tool '%s'", g.name, name).WithHint("%s", strings.TrimSpace(hint)))
	}
	if g.functions[name] == nil {
		g.functions[name] = environmentOf(t).hostFunction(Function{Name: g.name + "." + name, Kind: Async})
	}
	return g.functions[name]
}

// groupHelp is the host's help on "group" or "group.member".
func (env *environment) groupHelp(name string) (text string, ok bool) {
	name, member, _ := strings.Cut(name, ".")
	function, ok := env.function(name)
	if !ok || function.Kind != Group {
		return "", false
	}
	return env.thread.Str(env.cachedFunction(function).(*group).ask(env.thread, "help", member)), true
}

func init() {
	groupClass.Define(func(c *o.Class) {
		o.Method(c, "__getattr__(name, /)", func(t *o.Thread, g *group, a []o.Value) o.Value {
			return g.member(t, o.Text(a[0], "attribute name"))
		})
		o.Method(c, "__dir__()", func(t *o.Thread, g *group, _ []o.Value) o.Value {
			g.list(t, "list")
			return o.NewStrList(g.members)
		})
		o.Method(c, "__repr__()", func(_ *o.Thread, g *group, _ []o.Value) o.Value { return o.NewStr("<tools of " + g.name + ">") })
	})
}
