package mcpclient

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/periscope/periscope/builtins"
)

type content struct {
	Type, Text, URI, MimeType string
	Resource                  *content
}

// valueOf gives a tool's structured content, or else its text.
func valueOf(name string, raw json.RawMessage) (json.RawMessage, error) {
	var result struct {
		Content           []content
		StructuredContent json.RawMessage
		IsError           bool
	}
	if err := json.Unmarshal(raw, &result); err != nil {
		return nil, fmt.Errorf("%s gave what is no result of a tool: %w", name, err)
	}
	texts := make([]string, len(result.Content))
	for i, part := range result.Content {
		texts[i] = part.text()
	}
	text := strings.Join(texts, "\n")
	switch structured := string(result.StructuredContent); {
	case result.IsError:
		return nil, fmt.Errorf("%s failed: %s", name, cmp.Or(text, structured, "it gave no reason"))
	case structured != "" && structured != "null":
		return result.StructuredContent, nil
	}
	return builtins.Marshal(text)
}

// text names what has none, so that an image is not taken for an empty answer.
func (c content) text() string {
	if c.Type == "text" {
		return c.Text
	}
	kind := c.Type
	if c.Resource != nil {
		if c = *c.Resource; c.Text != "" {
			return c.Text
		}
	}
	return "[" + strings.Join(strings.Fields(kind+" "+c.MimeType+" "+c.URI), " ") + "]"
}
