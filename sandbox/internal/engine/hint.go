package engine

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	mostKeysShown    = 30
	longestKeyShown  = 60
	mostCandidates   = 2000
	forgottenAwait   = "Did you forget to await the coroutine?"
	didYouMeanFormat = "Did you mean: '%s'?"
)

// hint returns the advice that follows an exception's message, or "".
func (env *environment) hint(e *o.Exception) (hint string) {
	if e.Hint != "" {
		return e.Hint
	}
	env.thread.Try(func() { // a hint is never worth a second exception
		name, hasName := e.Field("name").(*o.Str)
		switch _, isCoroutine := e.Subject.(*o.Coroutine); {
		case isCoroutine:
			hint = forgottenAwait
		case env.callHint(e) != "":
			hint = env.callHint(e)
		case e.Is(o.NameError) && hasName:
			hint = env.nameHint(name.String(), e.Traceback)
		case e.Is(o.AttributeError) && hasName && e.Field("obj") != nil:
			hint = attributeHint(name.String(), e.Field("obj"))
		case e.Is(o.KeyError) && e.Subject != nil && len(e.Args.Items) == 1:
			hint = env.keyHint(e.Args.Items[0], e.Subject)
		}
	})
	return hint
}

func didYouMean(name string, candidates []string) string {
	if near := o.NearestName(name, candidates[:min(len(candidates), mostCandidates)]); near != "" {
		return fmt.Sprintf(didYouMeanFormat, near)
	}
	return ""
}

func (env *environment) nameHint(name string, entry *o.Traceback) string {
	if hint := env.config.Absent[name]; hint != "" {
		return hint
	}
	if meant := map[string]string{"null": "None", "nil": "None", "undefined": "None"}[name]; meant != "" {
		return fmt.Sprintf(didYouMeanFormat, meant)
	}
	if o.ModuleLoader(name) != nil {
		return fmt.Sprintf("Did you forget to import '%s'?", name)
	}
	if module := usualHome(name); module != "" {
		return fmt.Sprintf("Did you forget 'from %s import %s'?", module, name)
	}
	var locals []string
	for ; entry != nil; entry = entry.Next {
		locals = entry.Code.VM.Varnames
	}
	return didYouMean(name, slices.Concat(locals, env.visibleNames()))
}

// usualHome returns the module of a name that is often used without its import, or "".
func usualHome(name string) string {
	for module, members := range map[string]string{
		"collections": "Counter OrderedDict defaultdict deque namedtuple",
		"dataclasses": "asdict dataclass",
		"datetime":    "timedelta timezone",
		"enum":        "Enum",
		"functools":   "lru_cache partial reduce wraps",
		"pathlib":     "Path PurePosixPath",
		"typing":      "Any Callable Dict List NamedTuple Optional Tuple TypedDict Union",
	} {
		if slices.Contains(strings.Fields(members), name) {
			return module
		}
	}
	return ""
}

func attributeHint(name string, owner o.Value) string {
	if _, ok := owner.(*o.Coroutine); ok {
		return forgottenAwait
	}
	if dict, ok := o.As[*o.Dict](owner); ok && dict.GetString(name) != nil {
		return fmt.Sprintf(`This is a dict: write d["%s"], not d.%s.`, name, name)
	}
	if module, ok := owner.(*o.Module); ok {
		return module.NameHint(name)
	}
	return didYouMean(name, slices.DeleteFunc(o.AttributeNames(owner), func(candidate string) bool {
		return strings.HasPrefix(candidate, "_") && !strings.HasPrefix(name, "_")
	}))
}

func (env *environment) keyHint(key, mapping o.Value) string {
	dict, ok := o.As[*o.Dict](mapping)
	if !ok {
		return ""
	}
	if dict.Len() == 0 {
		return "The dict is empty."
	}
	var shown []string
	for present := range dict.All() {
		if len(shown) == mostKeysShown {
			shown = append(shown, fmt.Sprintf("and %d more", dict.Len()-mostKeysShown))
			break
		}
		text := o.NewStr(env.thread.Repr(present))
		if text.Len() > longestKeyShown {
			text = o.NewStr(text.Slice(0, longestKeyShown).String() + "...")
		}
		shown = append(shown, text.String())
	}
	hint := "The dict's keys: " + strings.Join(shown, ", ") + "."
	if text, ok := key.(*o.Str); ok {
		hint = strings.TrimSpace(didYouMean(text.String(), dict.StringKeys()) + " " + hint)
	}
	return hint
}
