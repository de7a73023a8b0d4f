package warnings

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// AboutSyntax issues SyntaxWarnings. One that a filter makes an error is raised as a SyntaxError.
func AboutSyntax(t *o.Thread, source *o.Source, doubts []*syntax.Error) {
	for _, doubt := range doubts {
		t.Tick()
		t.Env.Import("warnings")
		from := origin{filename: source.Filename, module: strings.TrimSuffix(source.Filename, ".py"), line: int(doubt.Line)}
		issue := func() { o.State[state](t).issue(o.SyntaxWarning.New(o.NewStr(doubt.Message)), from) }
		if t.Catch(o.SyntaxWarning, issue) != nil {
			panic(parsing.SyntaxError(t, source, doubt))
		}
	}
}
