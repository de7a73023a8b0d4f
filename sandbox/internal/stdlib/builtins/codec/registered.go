package codec

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// fallback holds codecs.lookup, once a program has registered codecs of its own.
type fallback struct{ lookup o.Value }

// SetFallback has lookup find the encodings that aren't built in.
func SetFallback(t *o.Thread, lookup o.Value) { o.State[fallback](t).lookup = lookup }

// ByRegistered encodes or decodes, as verb says, with a program's own codec. It returns nil if the encoding is no such one.
func ByRegistered(t *o.Thread, verb string, input o.Value, encoding, errors string) o.Value {
	lookup := o.State[fallback](t).lookup
	if lookup == nil {
		return nil
	}
	if failure := t.Catch(o.LookupError, func() { Find(encoding, "") }); failure == nil || !strings.HasPrefix(t.Str(failure), "unknown") {
		return nil
	}
	return t.GetItem(t.CallMethod(t.Call(lookup, o.NewStr(encoding)), verb, input, o.NewStr(errors)), o.Int(0))
}
