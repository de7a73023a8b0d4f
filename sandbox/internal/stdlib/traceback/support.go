package traceback

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func init() { o.RegisterModule("_frames", loadSupport) }

// loadSupport gives traceback and inspect what frames and code don't show.
func loadSupport(_ *o.Thread, m *o.Module) {
	// Snippets share one name, so linecache can't hold their text.
	m.Func("snippet_text(code, /)", func(_ *o.Thread, a []o.Value) o.Value {
		if code, isCode := a[0].(*o.Code); isCode && code.Source.IsSnippet() {
			return o.NewStr(code.Source.Text)
		}
		return o.None
	})
	m.Func("compiled_text(code, /)", func(_ *o.Thread, a []o.Value) o.Value {
		if code, isCode := a[0].(*o.Code); isCode {
			return o.NewStr(code.Source.Text)
		}
		return o.EmptyStr
	})
	m.Func("is_embedded(code, /)", func(_ *o.Thread, a []o.Value) o.Value {
		code, isCode := a[0].(*o.Code)
		return o.Bool(isCode && code.Source.Origin == o.FromSandbox)
	})
	m.Func("position(place, /)", position)
	m.Func("nearest_name(name, candidates, /)", func(t *o.Thread, a []o.Value) o.Value {
		name := o.Text(a[0], "name")
		var nearest []string // at most one, so that each comparison can be interrupted
		for candidate := range t.Each(a[1]) {
			if better := o.NearestName(name, append(nearest, t.Str(candidate))); better != "" {
				nearest = []string{better}
			}
		}
		if nearest == nil {
			return o.None
		}
		return o.NewStr(nearest[0])
	})
}

// position gives the first and last line and column of what a traceback entry or a frame was running.
func position(t *o.Thread, a []o.Value) o.Value {
	line := t.LookupAttr(a[0], "tb_lineno")
	if line == nil {
		line = t.GetAttr(a[0], "f_lineno")
	}
	if place, isNative := a[0].(interface{ Span() syntax.Span }); isNative {
		if at := place.Span(); at.EndCol > 0 {
			return o.NewTuple(line, o.Int(at.EndLine), o.Int(at.Col), o.Int(at.EndCol))
		}
	}
	return o.NewTuple(line, o.None, o.None, o.None)
}
