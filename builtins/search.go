package builtins

import (
	"context"
	"encoding/json"

	"github.com/periscope/periscope/sandbox"
	"github.com/periscope/periscope/search"
)

type webSearch struct {
	Query string `json:"query"`
	search.WebOptions
}

type codeSearch struct {
	Query string `json:"query"`
	search.CodeOptions
}

type paperSearch struct {
	Query string `json:"query"`
	search.PapersOptions
}

func (s webSearch) check() error   { return s.Validate(s.Query) }
func (s codeSearch) check() error  { return s.Validate(s.Query) }
func (s paperSearch) check() error { return s.Validate(s.Query) }

const searchNotes = " Options come as keywords, or as one dict after the query. The call returns at once, and its " +
	"dict fills on await or first use. A failed search doesn't raise: its result has \"error\"."

func searchBindings() []Binding {
	return []Binding{
		searchBinding("search_web", "Search the web through Exa. Excerpts are Markdown.\n\n"+
			"num_results is 1 to 100 (10). type is auto, fast, instant or lite. livecrawl is fallback, "+
			"preferred, always or never. context_max_characters bounds all the excerpts together.",
			func(ctx context.Context, client *search.Client, s webSearch) search.Result {
				return client.Web(ctx, s.Query, s.WebOptions)
			}),
		searchBinding("search_code", "Search public code and its documentation.\n\n"+
			"To narrow it, put site:github.com or a repository's name in the query, as in \"site:github.com retry backoff\". "+
			"tokens_num bounds all the excerpts together, at four characters a token. num_results is 1 to 100 (10).",
			func(ctx context.Context, client *search.Client, s codeSearch) search.Result {
				return client.Code(ctx, s.Query, s.CodeOptions)
			}),
		searchBinding("search_papers", "Search arXiv; all words must match. sort is relevance, lastUpdatedDate or submittedDate.\n\n"+
			"Quoted phrases and field prefixes (ti:, au:, cat:) pass through. max_results, or num_results, "+
			"is 1 to 100 (10). timeout_ms (20000) counts after pacing: arXiv takes a request every 3 s.",
			func(ctx context.Context, client *search.Client, s paperSearch) search.Result {
				return client.Papers(ctx, s.Query, s.PapersOptions)
			}),
	}
}

// searchBinding makes a builtin whose first field is the query, and whose others are options.
func searchBinding[In checker](name, doc string, find func(context.Context, *search.Client, In) search.Result) Binding {
	b := Binding{name: name, doc: doc + searchNotes, capability: Search, kind: sandbox.Deferred, warning: searchWarning}
	b = bind(b, func(ctx context.Context, from scope, in In) (search.Result, error) {
		client, err := from.searchClient(name)
		if err != nil {
			return search.Result{}, err
		}
		return find(ctx, client, in), nil
	})
	b.params, b.options = b.params[:1], b.params[1:]
	return b
}

func (s scope) searchClient(builtin string) (*search.Client, error) {
	client, err := s.SearchClient()
	if err != nil {
		// The error shows only if the snippet uses the result.
		s.warn(builtin + " failed: " + err.Error())
	}
	return client, err
}

func searchWarning(result json.RawMessage) string {
	var outcome struct{ Error *search.Failure }
	if json.Unmarshal(result, &outcome) != nil || outcome.Error == nil {
		return ""
	}
	return "failed (" + outcome.Error.Reason + "): " + outcome.Error.Message
}
