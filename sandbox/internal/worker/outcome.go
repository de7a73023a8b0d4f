package worker

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// maxTypeName bounds an exception's name, which a snippet can choose.
const maxTypeName = 256

// Outcome is the end of a snippet, cut to the output limit.
type Outcome struct {
	engine.Outcome
	IsTruncated bool
}

// Cut keeps the head and tail of each text in outcome that is over maxOutput.
func Cut(outcome engine.Outcome, maxOutput int) Outcome {
	cut := Outcome{Outcome: engine.Outcome{Status: outcome.Status, Tape: outcome.Tape}}
	if tape := cut.Tape; tape != nil {
		tape.Flaw = ValidText(tape.Flaw)
		for i, refusal := range tape.Refusals {
			tape.Refusals[i].What, tape.Refusals[i].Reason = ValidText(refusal.What), ValidText(refusal.Reason)
		}
	}
	within := func(text string) string {
		text, isClipped := clip.Text(ValidText(text), maxOutput)
		cut.IsTruncated = cut.IsTruncated || isClipped
		return text
	}
	if outcome.Value != nil {
		cut.Value = new(within(*outcome.Value))
	}
	if len(outcome.Data) <= maxOutput && utf8.Valid(outcome.Data) {
		cut.Data = outcome.Data
	}
	if failure := outcome.Error; failure != nil {
		cut.Error = &engine.Failure{
			Type:      strings.Clone(clip.Head(ValidText(failure.Type), maxTypeName)),
			Message:   within(failure.Message),
			Line:      failure.Line,
			Traceback: within(failure.Traceback),
		}
	}
	for _, warning := range outcome.Warnings[:min(len(outcome.Warnings), maxList)] {
		warning, _ = clip.Text(ValidText(warning), MaxWarning)
		cut.Warnings = append(cut.Warnings, warning)
	}
	return cut
}

// check refuses an outcome that Cut would not have made.
func (o *Outcome) check(maxOutput int) error {
	longest := maxOutput + clip.MaxNote
	switch failure := o.Error; {
	case o.Status != engine.OK && o.Status != engine.Failed && o.Status != engine.Limited:
		return protocolError("an unknown status")
	case (o.Status == engine.OK) != (failure == nil):
		return protocolError("a status that disagrees with its error")
	case o.Data != nil && !json.Valid(o.Data):
		return protocolError("data that is not JSON")
	case o.Value != nil && len(*o.Value) > longest, len(o.Data) > maxOutput,
		failure != nil && (len(failure.Type) > maxTypeName || max(len(failure.Message), len(failure.Traceback)) > longest):
		return protocolError("a result over the output limit")
	}
	return nil
}

// Failed returns the outcome of a snippet that was ended from outside the interpreter.
func Failed(status engine.Status, exception, message string) Outcome {
	failure := &engine.Failure{Type: exception, Message: message, Traceback: exception + ": " + message + "\n"}
	return Outcome{Outcome: engine.Outcome{Status: status, Error: failure}}
}

// ValidText escapes surrogates, and replaces whatever else in text is not UTF-8.
func ValidText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(wtf8.Escape(text), "\uFFFD")
}
