package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxResults             = 100
	defaultResults         = 10
	maxQueryBytes          = 16 << 10
	defaultPapersTimeoutMS = 20_000
	charactersPerToken     = 4
)

// WebOptions refines [Client.Web]. Nil and "" mean unset, so that an explicit 0 can be refused.
type WebOptions struct {
	// NumResults is 1 to 100; by default 10.
	NumResults *int `json:"num_results,omitempty"`
	// Type is "auto", "fast", "instant" or "lite".
	Type string `json:"type,omitempty"`
	// Livecrawl is "fallback", "preferred", "always" or "never".
	Livecrawl string `json:"livecrawl,omitempty"`
	// ContextMaxCharacters bounds all the excerpts together.
	ContextMaxCharacters *int `json:"context_max_characters,omitempty"`
}

// CodeOptions refines [Client.Code]. Nil means unset.
type CodeOptions struct {
	// TokensNum bounds all the excerpts together, at four characters a token.
	TokensNum *int `json:"tokens_num,omitempty"`
	// NumResults is 1 to 100; by default 10.
	NumResults *int `json:"num_results,omitempty"`
}

// PapersOptions refines [Client.Papers]. Nil and "" mean unset.
type PapersOptions struct {
	// MaxResults is 1 to 100; by default 10.
	MaxResults *int `json:"max_results,omitempty"`
	// NumResults is another name for MaxResults.
	NumResults *int `json:"num_results,omitempty"`
	// Sort is "relevance" (the default), "lastUpdatedDate" or "submittedDate"; newest first.
	Sort string `json:"sort,omitempty"`
	// TimeoutMS bounds each request, counted after pacing; by default 20,000.
	TimeoutMS *int `json:"timeout_ms,omitempty"`
}

// Validate reports the first thing that Web would refuse, with the good values.
func (o WebOptions) Validate(query string) error {
	return cmp.Or(
		checkQuery(query),
		checkRange("num_results", o.NumResults, maxResults),
		checkChoice("type", o.Type, "auto", "fast", "instant", "lite"),
		checkChoice("livecrawl", o.Livecrawl, "fallback", "preferred", "always", "never"),
		checkRange("context_max_characters", o.ContextMaxCharacters, math.MaxInt32),
	)
}

// Validate reports the first thing that Code would refuse, with the good values.
func (o CodeOptions) Validate(query string) error {
	return cmp.Or(
		checkQuery(query),
		checkRange("tokens_num", o.TokensNum, math.MaxInt32/charactersPerToken),
		checkRange("num_results", o.NumResults, maxResults),
	)
}

// Validate reports the first thing that Papers would refuse, with the good values.
func (o PapersOptions) Validate(query string) error {
	err := cmp.Or(
		checkQuery(query),
		checkRange("max_results", o.MaxResults, maxResults),
		checkRange("num_results", o.NumResults, maxResults),
		checkChoice("sort", o.Sort, "relevance", "lastUpdatedDate", "submittedDate"),
		checkRange("timeout_ms", o.TimeoutMS, math.MaxInt32),
	)
	switch {
	case err != nil:
		return err
	case o.MaxResults != nil && o.NumResults != nil && *o.MaxResults != *o.NumResults:
		return fmt.Errorf("max_results (%d) and num_results (%d) are the same option: give one", *o.MaxResults, *o.NumResults)
	case arxivQuery(query) == "":
		return errors.New("query must hold a word to search for, not only punctuation")
	}
	return nil
}

func checkQuery(query string) error {
	switch {
	case strings.TrimSpace(query) == "":
		return errors.New("query must not be blank")
	case len(query) > maxQueryBytes:
		return fmt.Errorf("query must be at most %d bytes, not %d", maxQueryBytes, len(query))
	case !utf8.ValidString(query):
		return errors.New("query must be valid UTF-8")
	}
	return nil
}

func checkRange(option string, value *int, most int) error {
	if value != nil && (*value < 1 || *value > most) {
		return fmt.Errorf("%s must be from 1 to %d, not %d", option, most, *value)
	}
	return nil
}

func checkChoice(option, value string, good ...string) error {
	if value != "" && !slices.Contains(good, value) {
		return fmt.Errorf("%s must be one of '%s', not '%s'", option, strings.Join(good, "', '"), oneLine(value))
	}
	return nil
}

func valueOr(option *int, unset int) int {
	if option == nil {
		return unset
	}
	return *option
}
