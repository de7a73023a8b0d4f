package search

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestValidateNamesTheGoodValues(t *testing.T) {
	for want, err := range map[string]error{
		"query must not be blank":                                                         WebOptions{}.Validate(" \n"),
		"query must be valid UTF-8":                                                       CodeOptions{}.Validate("\xff"),
		"query must be at most 16384 bytes, not 16385":                                    WebOptions{}.Validate(strings.Repeat("x", 16385)),
		"query must hold a word to search for, not only punctuation":                      PapersOptions{}.Validate("?!"),
		"num_results must be from 1 to 100, not 0":                                        WebOptions{NumResults: new(0)}.Validate("q"),
		"num_results must be from 1 to 100, not 101":                                      CodeOptions{NumResults: new(101)}.Validate("q"),
		"num_results must be from 1 to 100, not -1":                                       PapersOptions{NumResults: new(-1)}.Validate("q"),
		"max_results must be from 1 to 100, not 0":                                        PapersOptions{MaxResults: new(0)}.Validate("q"),
		"max_results (1) and num_results (2) are the same option: give one":               PapersOptions{MaxResults: new(1), NumResults: new(2)}.Validate("q"),
		"type must be one of 'auto', 'fast', 'instant', 'lite', not 'deep'":               WebOptions{Type: "deep"}.Validate("q"),
		"livecrawl must be one of 'fallback', 'preferred', 'always', 'never', not 'yes'":  WebOptions{Livecrawl: "yes"}.Validate("q"),
		"sort must be one of 'relevance', 'lastUpdatedDate', 'submittedDate', not 'date'": PapersOptions{Sort: "date"}.Validate("q"),
		"context_max_characters must be from 1 to 2147483647, not 0":                      WebOptions{ContextMaxCharacters: new(0)}.Validate("q"),
		"tokens_num must be from 1 to 536870911, not 0":                                   CodeOptions{TokensNum: new(0)}.Validate("q"),
		"timeout_ms must be from 1 to 2147483647, not 0":                                  PapersOptions{TimeoutMS: new(0)}.Validate("q"),
	} {
		assert.EqualError(t, err, want)
	}
	assert.NoError(t, PapersOptions{MaxResults: new(100), NumResults: new(100), TimeoutMS: new(1)}.Validate("q"))
}
