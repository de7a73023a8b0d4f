package sandbox

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

const maxSource = 1 << 20

// IsIncomplete reports whether a prompt should read another line before running source,
// whose lines each end with a line break.
func IsIncomplete(source string) bool { return syntax.IsIncomplete(source) }

// refuse returns the outcome of source that no interpreter should be given.
func refuse(source string) (refusal worker.Outcome, isRefused bool) {
	if len(source) > maxSource {
		message := fmt.Sprintf("the source has %d bytes, over the limit of %d (1 MiB)", len(source), maxSource)
		return worker.Failed(engine.Limited, "SyntaxError", message), true
	}
	if utf8.ValidString(source) {
		return refusal, false
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(source[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	line := 1 + strings.Count(source[:at], "\n")
	message := fmt.Sprintf("the source is not UTF-8: byte 0x%02x on line %d", source[at], line)
	if strings.HasPrefix(source, "\xff\xfe") || strings.HasPrefix(source, "\xfe\xff") {
		message = "the source is not UTF-8: it starts as UTF-16 does"
	}
	refusal = worker.Failed(engine.Failed, "SyntaxError", message)
	refusal.Error.Line = line
	return refusal, true
}
