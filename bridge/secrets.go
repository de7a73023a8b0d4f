package bridge

import (
	"bytes"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const redacted = "REDACTED"

// secrets are what no recording or journal may hold.
type secrets []string

// exaKeys finds them. The search client keeps the key out of its results, but a snippet may have it typed into
// a query, or read it from a file.
func exaKeys(getenv func(string) string) (found secrets) {
	keys := []string{getenv("EXA_API_KEY"), getenv("EXA_MCP_API_KEY")}
	if endpoint, err := url.Parse(getenv("EXA_MCP_URL")); err == nil {
		keys = append(keys, endpoint.Query()["exaApiKey"]...)
	}
	for _, key := range keys {
		// Anything shorter is no real key, and may well be a word or a number of the JSON around it.
		if key = strings.TrimSpace(key); len(key) >= 12 {
			found = append(found, key)
		}
	}
	return found
}

func (s secrets) areIn(data []byte) bool {
	return slices.ContainsFunc(s, func(secret string) bool { return bytes.Contains(data, []byte(secret)) })
}

// redact takes them out of a line of JSON.
func (s secrets) redact(line []byte) []byte {
	for _, secret := range s {
		quoted := strconv.Quote(secret)
		line = bytes.ReplaceAll(line, []byte(quoted[1:len(quoted)-1]), []byte(redacted))
	}
	return line
}

// mask redacts a file's bytes, which may be about to become Base64, and keeps every offset in them.
func (s secrets) mask(data []byte) []byte {
	for _, secret := range s {
		if bytes.Contains(data, []byte(secret)) {
			data = bytes.ReplaceAll(data, []byte(secret), []byte(redacted+strings.Repeat("_", len(secret)-len(redacted))))
		}
	}
	return data
}
