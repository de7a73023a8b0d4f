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

// A recording has the file builtins' answers whole, the session's own writes included. So a line fits a call only if the
// same is written under the paths that it reads.

// writtenUnder sums up what the session has written where a call looks.
func (l *lender) writtenUnder(capability builtins.Capability, call sandbox.Call) string {
	if h := l.host; h.player == nil && h.recorder == nil || capability != builtins.Files && call.Name != "git_diff" && call.Name != "git_blame" {
		return ""
	}
	arguments, _ := l.host.table.Bind(call)
	if arguments["rev"] != nil || arguments["head"] != nil {
		return ""
	}
	paths, given := []string{"."}, arguments["path"]
	if bytes.HasPrefix(given, []byte(`"`)) {
		given = fmt.Appendf(nil, "[%s]", given)
	}
	var texts []view.Text
	if json.Unmarshal(given, &texts) == nil && len(texts) > 0 {
		paths = nil
		for _, text := range texts {
			paths = append(paths, string(text))
		}
	}
	return l.view.WrittenSum(paths...)
}

// showsText lists the builtins from whose answers a snippet makes edits.
var showsText = []string{"cat", "rg", "outline", "find_symbol", "git_blame", "git_diff"}

// checkAgainst compares a recorded answer with the workspace's, where an edit that is made from it could be applied.
// Elsewhere it returns nil.
func (l *lender) checkAgainst(call sandbox.Call, live sandbox.Work) func(recorded sandbox.Work) sandbox.Work {
	if !l.host.options.LiveOnMiss || !l.host.Allows(builtins.Edits) || !slices.Contains(showsText, call.Name) {
		return nil
	}
	return func(recorded sandbox.Work) sandbox.Work {
		return func(ctx context.Context) (json.RawMessage, error) {
			result, err := recorded(ctx)
			if now, _ := live(ctx); err == nil && canonical(now) != canonical(result) {
				l.outdated.CompareAndSwap(nil, new(fmt.Errorf("the replay file's answer to %s is not what the workspace holds, "+
					"so the edits may come from an old text; /diff shows them, and /discard drops them", spell(call.Name, foldKeywords(call)))))
			}
			return result, err
		}
	}
}
