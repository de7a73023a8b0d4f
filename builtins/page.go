package builtins

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

const fetchPageName = "fetch_page"

type pageCall struct {
	URL string `json:"url"`
	search.FetchOptions
}

func (c pageCall) check() error { return c.Validate(c.URL) }

func pageBinding(granted []Capability) Binding {
	doc := "A search hit's page, as Markdown.\n\nurl must be exactly one that a search of this session returned. "
	if slices.Contains(granted, Fetch) {
		doc = "Any web page, as Markdown.\n\n"
	}
	doc += "Exa reads it. text holds about 50,000 characters, or max_characters (at most 1,000,000). It counts as a search: the call " +
		"returns at once, and its dict fills on await or first use. A failure doesn't raise: the result has \"error\"."
	b := Binding{name: fetchPageName, doc: doc, capability: Search, kind: sandbox.Deferred, warning: searchWarning}
	return bind(b, func(ctx context.Context, from scope, call pageCall) (search.Page, error) {
		client, err := from.searchClient(fetchPageName)
		if err != nil {
			return search.Page{}, err
		}
		return client.Fetch(ctx, call.URL, call.FetchOptions), nil
	})
}

// citedURLs holds a hash of each URL that one session's searches returned. A URL of the snippet's own
// making could carry the workspace's secrets to any site.
type citedURLs struct{ hashes sync.Map }

// limitFetches holds one session's fetch_page to those, unless Fetch is granted. It wraps the functions
// from outside, so that a replayed search counts too.
func (t *Table) limitFetches(functions []sandbox.Function) []sandbox.Function {
	if slices.Contains(t.capabilities, Fetch) {
		return functions
	}
	cited := &citedURLs{}
	for i := range t.granted {
		b, start := &t.granted[i], functions[i].Start
		if b.capability != Search {
			continue
		}
		functions[i].Start = func(call sandbox.Call) (sandbox.Work, error) {
			if b.name == fetchPageName {
				if err := cited.check(b, call); err != nil {
					return nil, err
				}
				return start(call)
			}
			work, err := start(call)
			if err != nil {
				return nil, err
			}
			return cited.noting(work), nil
		}
	}
	return functions
}

func (c *citedURLs) noting(work sandbox.Work) sandbox.Work {
	return func(ctx context.Context) (json.RawMessage, error) {
		result, err := work(ctx)
		var found struct{ Citations []struct{ URL string } }
		if err == nil && json.Unmarshal(result, &found) == nil {
			for _, citation := range found.Citations {
				c.hashes.Store(sha256.Sum256([]byte(citation.URL)), true)
			}
		}
		return result, err
	}
}

func (c *citedURLs) check(b *Binding, call sandbox.Call) error {
	var page pageCall
	if err := b.unpack(call, reflect.ValueOf(&page).Elem()); err != nil {
		return err
	}
	// A bad argument gets its own error from the binding.
	if _, isCited := c.hashes.Load(sha256.Sum256([]byte(page.URL))); isCited || page.check() != nil {
		return nil
	}
	return raise("PermissionError", "fetch_page() takes only a URL that one of this session's searches returned, exactly as it was returned. "+
		"Any other needs the fetch capability, which only the host can grant: --allow fetch")
}
