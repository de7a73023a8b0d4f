package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestArxivQueryJoinsWordsWithAnd(t *testing.T) {
	for query, want := range map[string]string{
		"diffusion models for protein folding": "all:diffusion AND all:models AND all:protein AND all:folding",
		" The\ttheory  Of\nmind ":              "all:theory AND all:mind",
		`"theory of mind" in LLMs`:             `all:"theory of mind" AND all:LLMs`,
		`“theory of mind”`:                     `all:"theory of mind"`,
		`"cats OR ti:dogs"`:                    `all:"cats OR ti:dogs"`,
		"to be or not to be":                   `all:"to be or not to be"`,
		"C++, C# & pre-training.":              "all:C++ AND all:C# AND all:pre-training",
		`why (not "this?`:                      "all:why",
		"*nets f(x) -- O'Neil":                 `all:nets AND all:"f(x)" AND all:O'Neil`,
		"BERT: std::vector":                    `all:BERT AND all:"std::vector"`,
		"title: sand":                          "all:title AND all:sand",
		"Schrödinger 量子":                       "all:Schrödinger AND all:量子",
		`?! () "" "*"`:                         "",

		"cat:cs.LG theory of mind":       "cat:cs.LG AND all:theory AND all:mind",
		"ti:sand au:Sample":              "ti:sand AND au:Sample",
		"wet sand OR the moon":           "(all:wet AND all:sand) OR all:moon",
		"(cats OR dogs) of war":          "(all:cats OR all:dogs) AND all:war",
		`sand AND NOT "sand piles"`:      `all:sand ANDNOT all:"sand piles"`,
		"graphs submittedDate:[1 TO 2]":  "all:graphs AND submittedDate:[1 TO 2]",
		"ti:(x OR (b AND c)) AND graphs": "(ti:x OR (ti:b AND ti:c)) AND all:graphs",

		"cats NOT dogs AND birds":    "(all:cats ANDNOT all:dogs) AND all:birds",
		"x AND y OR z":               "(all:x AND all:y) OR all:z",
		"x OR y AND z":               "all:x OR (all:y AND all:z)",
		"x NOT y ANDNOT z":           "(all:x ANDNOT all:y) ANDNOT all:z",
		"w AND x NOT y OR z":         "((all:w AND all:x) ANDNOT all:y) OR all:z",
		"w AND (ti:x NOT ti:y OR z)": "all:w AND ((ti:x ANDNOT ti:y) OR all:z)",
		"x OR y OR z":                "all:x OR all:y OR all:z",
		"x AND(y)":                   "all:x AND (all:y)",

		"ti:(diffusion models)":              "(ti:diffusion AND ti:models)",
		`abs:(theory of mind OR "wet sand")`: `((abs:theory AND abs:mind) OR abs:"wet sand")`,
		"ti:(diffus* au:Sample) sand":        "(ti:diffus* AND au:Sample) AND all:sand",
		"au:(An Wang)":                       "(au:An AND au:Wang)",

		"A* search":                       `all:"A* search"`,
		"flares of Sgr A* in X-rays":      `all:flares AND all:"Sgr A*" AND all:X-rays`,
		"A* OR RRT*":                      `all:"A*" OR all:"RRT*"`,
		"C*-algebras, .NET and #P":        `all:"C*-algebras" AND all:".NET" AND all:"#P"`,
		`$\Lambda$CDM`:                    `all:"$\Lambda$CDM"`,
		`the $H_0$ tension, \alpha decay`: `all:"$H_0$" AND all:tension AND all:"\alpha" AND all:decay`,
		`sorting in $O(n \log n)$.`:       `all:sorting AND all:"$O(n \log n)$"`,
		"from $5 to $10":                  `all:from AND all:"$5" AND all:"$10"`,
		"(2+1)D SU(2) OR ti:f(R)":         `(all:"(2+1)D" AND all:"SU(2)") OR ti:"f(R)"`,
		"[Fe/H] **[O]III**":               `all:Fe/H AND all:"[O]III"`,
	} {
		assert.Equal(t, want, arxivQuery(query), query)
		assert.Equal(t, want, arxivQuery(want), "rewritten twice")
	}
}

func TestArxivQueryPassesItsOwnSyntaxThrough(t *testing.T) {
	for _, query := range []string{
		"au:del_maestro AND ti:checkerboard",
		`ti:"theory of mind" ANDNOT (cat:cs.AI OR cat:cs.CL)`,
		"cat:cs.* AND submittedDate:[202401010000 TO 202412312359]",
		"id:astro-ph/0601001",
		"doi:10.5555/example.0001",
		// Malformed: arXiv repairs or explains these.
		"all:sand OR (all:piles", "ti:a AND", "OR ti:a", "ti:a) b", `ti:"open`, "ti:a AND ()",
	} {
		assert.Equal(t, query, arxivQuery(query))
	}
}

func FuzzArxivQueryIsStable(f *testing.F) {
	for _, seed := range []string{`theory of "mind" (C++`, "ti:(a b) c d OR e AND NOT f", "a::b [c]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		once := arxivQuery(query)
		assert.Equal(t, once, arxivQuery(once))
	})
}
