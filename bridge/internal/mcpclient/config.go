// Package mcpclient offers snippets the tools of other MCP servers.
package mcpclient

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/periscope/periscope/builtins"
)

const maxFileBytes = 16 << 20

// entry is one server, as the file describes it. Other programs' keys are ignored.
type entry struct {
	Type       string            `json:"type"`
	Command    string            `json:"command"`
	Args       []string          `json:"args"`
	Env        map[string]string `json:"env"`
	Cwd        string            `json:"cwd"`
	URL        string            `json:"url"`
	Headers    map[string]string `json:"headers"`
	Deny       []string          `json:"deny"`
	Ask        []string          `json:"ask"`
	IsDisabled bool              `json:"disabled"`
}

// Servers are those of one file.
type Servers []*server

// Read reads a file of mcpServers, and starts none of them. With no path there are none.
func Read(path string, approve Approver) (Servers, error) {
	if path == "" {
		return nil, nil
	}
	entries, err := readEntries(path)
	if err != nil {
		return nil, fmt.Errorf("can't use the tools file %s: %w", path, err)
	}
	var servers Servers
	secrets := newRedactor(slices.Collect(maps.Values(entries)))
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if !entries[name].IsDisabled {
			servers = append(servers, &server{name: name, entry: entries[name], secrets: secrets, approve: approve})
		}
	}
	return servers, nil
}

// Groups gives each server's tools to snippets.
func (servers Servers) Groups() (groups []builtins.Binding) {
	for _, s := range servers {
		groups = append(groups, builtins.ToolGroup(s.name, s.list))
	}
	return groups
}

// HasSecrets reports whether the file may hold what no snippet should read.
func (servers Servers) HasSecrets() bool {
	return slices.ContainsFunc(servers, func(s *server) bool { return len(s.entry.Env)+len(s.entry.Headers) > 0 })
}

// Close ends the servers that were started.
func (servers Servers) Close() {
	var closing sync.WaitGroup
	for _, s := range servers {
		closing.Go(s.close)
	}
	closing.Wait()
}

func readEntries(path string) (map[string]entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes))
	if err != nil {
		return nil, err
	}
	var whole struct {
		Servers map[string]json.RawMessage `json:"mcpServers"`
	}
	err = json.Unmarshal(text, &whole)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(text[:broken.Offset], []byte("\n")), err)
	}
	if err != nil || whole.Servers == nil {
		return nil, errors.New(`it must be an object with an object under "mcpServers"`)
	}
	if key := guardKey(text); key != "" {
		return nil, fmt.Errorf(`%q would guard nothing: "deny" and "ask" belong in a server's entry`, key)
	}
	entries := map[string]entry{}
	for _, name := range slices.Sorted(maps.Keys(whole.Servers)) {
		if entries[name], err = readEntry(whole.Servers[name]); err != nil {
			return nil, fmt.Errorf("server %q: %w", name, err)
		}
	}
	return entries, nil
}

func readEntry(raw json.RawMessage) (e entry, _ error) {
	err := json.Unmarshal(raw, &e)
	switch mismatch, _ := errors.AsType[*json.UnmarshalTypeError](err); {
	case mismatch != nil && mismatch.Field != "":
		return e, fmt.Errorf("%q has a JSON %s in the wrong place", mismatch.Field, mismatch.Value)
	case err != nil:
		return e, errors.New("it must be an object")
	case (e.Command == "") == (e.URL == ""):
		return e, errors.New(`it needs either "command" or "url"`)
	case e.Command != "" && e.Type != "" && e.Type != "stdio",
		e.URL != "" && !slices.Contains([]string{"", "http", "streamable-http", "streamableHttp", "sse"}, e.Type):
		return e, fmt.Errorf(`its type can't be %q: a command is "stdio", and a url "http" or "sse"`, e.Type)
	}
	if key := guardKey(raw, "deny", "ask"); key != "" {
		return e, fmt.Errorf(`%q would guard nothing: the lists are named "deny" and "ask"`, key)
	}
	for _, glob := range slices.Concat(e.Deny, e.Ask) {
		if !doublestar.ValidatePattern(glob) {
			return e, fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return e, nil
}

// guardKey finds a list under a key that seems meant for "deny" or "ask", and isn't among the known ones.
// Ignored like other programs' keys, it would let tools run that the user meant to stop.
func guardKey(object json.RawMessage, known ...string) string {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(object, &members) // It has been read as an object.
	for _, key := range slices.Sorted(maps.Keys(members)) {
		lower := strings.ToLower(key)
		isLike := func(start string) bool { return strings.HasPrefix(lower, start) }
		if members[key][0] == '[' && !slices.Contains(known, lower) && slices.ContainsFunc([]string{"ask", "aks", "den", "dne", "dey"}, isLike) {
			return key
		}
	}
	return ""
}

// matchesAny takes a tool's name as its server spells it, or as Python does. A "/" in it is an ordinary character.
func matchesAny(globs []string, tool string) bool {
	inPython := strings.NewReplacer("-", "_", ".", "_", "/", "_", " ", "_").Replace(tool)
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.ReplaceAll(glob, "/", "\x00")
		return doublestar.MatchUnvalidated(glob, strings.ReplaceAll(tool, "/", "\x00")) || doublestar.MatchUnvalidated(glob, inPython)
	})
}

// variable matches ${NAME}, ${NAME:-default} and ${env:NAME}.
var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(?:env:)?(\w+)(:-[^}]*)?\}`) })

// expanded returns the entry with the host's variables filled in. The error names one that isn't set.
func (e entry) expanded() (_ entry, err error) {
	expand := func(text string) string {
		return variable().ReplaceAllStringFunc(text, func(reference string) string {
			parts := variable().FindStringSubmatch(reference)
			value, isSet := os.LookupEnv(parts[1])
			if fallback, hasFallback := strings.CutPrefix(parts[2], ":-"); hasFallback && value == "" {
				return fallback
			} else if !isSet {
				err = fmt.Errorf("the environment variable %s is not set", parts[1])
			}
			return value
		})
	}
	e.Command, e.Cwd, e.URL = expand(e.Command), expand(e.Cwd), expand(e.URL)
	e.Args, e.Env, e.Headers = slices.Clone(e.Args), maps.Clone(e.Env), maps.Clone(e.Headers)
	for i, arg := range e.Args {
		e.Args[i] = expand(arg)
	}
	for _, values := range []map[string]string{e.Env, e.Headers} {
		for name, value := range values {
			values[name] = expand(value)
		}
	}
	return e, err
}
