package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// A recording has the file builtins' answers whole, with the disk and the session's own writes as they were then.

// showsText lists the builtins from whose answers a snippet makes edits.
var showsText = []string{"cat", "rg", "outline", "find_symbol", "git_blame", "git_diff"}

// outdatedAnswer is a recorded answer that the workspace would not give.
type outdatedAnswer struct {
	call  string
	paths []string
}

// routed ties a call that reads files to what the session has written there.
func (l *lender) routed(capability builtins.Capability, call sandbox.Call, live sandbox.Work) routedCall {
	h, routed := l.host, routedCall{Call: call, capability: capability}
	if h.player == nil && h.recorder == nil || capability != builtins.Files && capability != builtins.History {
		return routed
	}
	paths := l.pathsRead(call)
	if routed.written = l.view.WrittenSum(paths...); h.options.LiveOnMiss && h.Allows(builtins.Edits) && len(paths) > 0 && slices.Contains(showsText, call.Name) {
		routed.check = func(recorded sandbox.Work) sandbox.Work {
			return l.comparing(recorded, live, outdatedAnswer{spell(call.Name, foldKeywords(call)), paths})
		}
	}
	return routed
}

// pathsRead gives the files or folders at which a call looks. One that reads only commits has none.
func (l *lender) pathsRead(call sandbox.Call) (paths []string) {
	arguments, _ := l.host.table.Bind(call)
	if arguments["rev"] != nil || arguments["head"] != nil || call.Name == "git_log" || call.Name == "git_refs" {
		return nil
	}
	given := arguments["path"]
	if bytes.HasPrefix(given, []byte(`"`)) {
		given = fmt.Appendf(nil, "[%s]", given)
	}
	var texts []view.Text
	if json.Unmarshal(given, &texts) != nil || len(texts) == 0 {
		return []string{"."}
	}
	for _, text := range texts {
		paths = append(paths, string(text))
	}
	return paths
}

// comparing gives the recorded answer, and notes if the workspace's is another.
func (l *lender) comparing(recorded, live sandbox.Work, outdated outdatedAnswer) sandbox.Work {
	return func(ctx context.Context) (json.RawMessage, error) {
		result, err := recorded(ctx)
		if now, _ := live(ctx); err == nil && canonical(now) != canonical(result) {
			l.mu.Lock()
			defer l.mu.Unlock()
			if !slices.ContainsFunc(l.outdated, func(known outdatedAnswer) bool { return known.call == outdated.call }) {
				l.outdated = append(l.outdated, outdated)
			}
		}
		return result, err
	}
}

// checkOutdated refuses edits that would overwrite a text which the session has seen only as the recording has it.
func (l *lender) checkOutdated() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, outdated := range l.outdated {
		if l.view.WrittenSum(outdated.paths...) != "" {
			return fmt.Errorf("the replay file's answer to %s is not what the workspace holds, so the edits there may come from an old text; "+
				"/diff shows them, and --patch keeps them", outdated.call)
		}
	}
	return nil
}
