package rank

import (
	"math"
	"slices"

	"github.com/periscope/periscope/digest/internal/outline"
)

// Result is one file of a ranking.
type Result struct {
	// File is an index of the corpus's files.
	File int
	// Share is from 0 to 1, and adds up to 1 over all files.
	Share float64
	// Symbols holds those that match the task best, the best first.
	Symbols []outline.Declaration
}

// signal is one kind of evidence about every file.
type signal struct {
	weight float64
	scores []float64
}

// handicap is what a file must make up for its role. A test repeats a report's words, but the fix is in the source.
func handicap(role Role) float64 {
	return [...]float64{Source: 0, Aside: 4, Test: 5, Other: 5, Background: 8}[role]
}

func (c *Corpus) total(signals []signal) []float64 {
	totals := c.zeros()
	for _, s := range signals {
		for i, score := range s.scores {
			totals[i] += s.weight * score
		}
	}
	return totals
}

// ForTask gives the files that a task is likeliest to change. A file that nothing in the task points to is not among them.
func (c *Corpus) ForTask(text string, limit int) []Result {
	t := readTask(text)
	evidence, priors, passages := c.signals(t)
	totals, before, all := c.total(evidence), c.total(priors), 0.0
	for i, total := range totals {
		if total > 0 {
			totals[i] = math.Exp(total + before[i] - handicap(c.files[i].Role))
			all += totals[i]
		}
	}
	var results []Result
	for _, i := range highest(totals, limit) {
		results = append(results, Result{i, totals[i] / all, c.bestSymbols(t, i, passages[c.firstPassage[i]:c.firstPassage[i+1]])})
	}
	return results
}

// bestSymbols favours those that the task names over those that only share its words.
func (c *Corpus) bestSymbols(t *task, file int, passages []float64) (symbols []outline.Declaration) {
	const most = 5
	d := c.files[file].Document
	scores := make([]float64, len(d.Symbols))
	for i, p := range d.passages {
		if p.symbol >= 0 {
			name := d.defined[p.symbol].name
			scores[p.symbol] = max(scores[p.symbol], passages[i]*(1+(t.names[name]+t.titleNames[name])/2))
		}
	}
	for _, i := range highest(scores, most) {
		if scores[i] >= slices.Max(scores)/3 {
			symbols = append(symbols, d.Symbols[i])
		}
	}
	return symbols
}
