package mcpclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/periscope/periscope/builtins"
)

const (
	redacted = "REDACTED"
	// shortestSecret spares values such as "1", "true" and "debug", which results hold for other reasons.
	shortestSecret = 8
)

// redactor hides the values of env and headers in all that servers say, since some echo them. Nil hides nothing.
type redactor struct{ replacer *strings.Replacer }

func newRedactor(entries []entry) *redactor {
	var secrets []string
	for _, written := range entries {
		for _, text := range slices.Concat(slices.Collect(maps.Values(written.Env)), slices.Collect(maps.Values(written.Headers))) {
			for _, reference := range variable().FindAllStringSubmatch(text, -1) {
				secrets = append(secrets, os.Getenv(reference[1]))
			}
		}
		e, _ := written.expanded() // What is set is still secret.
		secrets = slices.AppendSeq(secrets, maps.Values(e.Env))
		for _, value := range e.Headers {
			_, afterScheme, _ := strings.Cut(value, " ")
			secrets = append(secrets, value, afterScheme)
		}
	}
	secrets = slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortestSecret })
	if len(secrets) == 0 {
		return nil
	}
	for _, secret := range secrets {
		// A result's text is often JSON itself, and an error's may hold a URL.
		plain, _ := builtins.Marshal(secret)
		forHTML, _ := json.Marshal(secret)
		secrets = append(secrets, string(plain[1:len(plain)-1]), string(forHTML[1:len(forHTML)-1]), url.QueryEscape(secret))
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, redacted)
	}
	return &redactor{strings.NewReplacer(pairs...)}
}

func (r *redactor) text(text string) string {
	if r == nil {
		return text
	}
	return r.replacer.Replace(text)
}

// json rewrites the strings and numbers of valid JSON that hold a secret, and leaves every other byte alone.
func (r *redactor) json(raw json.RawMessage) json.RawMessage {
	if r == nil {
		return raw
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var out []byte
	for copied := int64(0); ; {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if err != nil {
			return append(out, raw[copied:]...)
		}
		text, _ := token.(string)
		if number, isNumber := token.(json.Number); isNumber {
			text = number.String()
		}
		if hidden := r.text(text); hidden != text {
			start = int64(len(raw) - len(bytes.TrimLeft(raw[start:], " \t\r\n,:")))
			quoted, _ := builtins.Marshal(hidden) // Strings always encode.
			out, copied = append(append(out, raw[copied:start]...), quoted...), decoder.InputOffset()
		}
	}
}
