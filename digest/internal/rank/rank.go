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
	if len(c.files) == 0 {
		return nil
	}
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

// signals also gives the score of each passage. Priors are what holds of a file whether the task points to it or not.
func (c *Corpus) signals(t *task) (evidence, priors []signal, passageScores []float64) {
	passages, commits := t.terms.newMatches(), t.terms.newMatches()
	for _, file := range c.files {
		for _, p := range file.passages {
			passages.add(t.terms, p.bag)
		}
	}
	for _, commit := range c.commits {
		commits.add(t.terms, commit.message)
	}
	texts := passages.merged(len(c.files), func(i int, add func(int)) {
		for passage := c.firstPassage[i]; passage < c.firstPassage[i+1]; passage++ {
			add(passage)
		}
	})
	logs := commits.merged(len(c.files), func(i int, add func(int)) {
		for _, commit := range c.commitsOf[i] {
			add(commit)
		}
	})
	paths := c.matchFiles(t, func(d *Document) bag { return d.path })
	names := c.matchFiles(t, func(d *Document) bag { return d.names })
	passageScores = passages.scores(t.words)
	bestPassages := c.scaled(c.bestPassages(passageScores))
	defined, _ := c.defines(t.names)
	definedInTitle, _ := c.defines(t.titleNames)
	byPath, byModule, _, byFrame := c.mentioned(t)
	evidence = []signal{
		{2.4, bestPassages},
		{0.4, c.scaled(texts.scores(t.words))},
		{0.9, c.scaled(texts.scores(t.title))},
		{0.9, c.scaled(texts.scores(t.prose))},
		{0.5, c.scaled(texts.scores(t.phrases))},
		{0.7, c.scaled(logs.scores(t.words))},
		{0.8, c.scaled(logs.scores(t.title))},
		{0.7, c.scaled(logs.scores(t.titlePhrases))},
		{0.9, c.scaled(paths.scores(t.words))},
		{0.5, c.scaled(paths.scores(t.title))},
		{1.1, c.scaled(names.scores(t.prose))},
		{0.2, c.scaled(defined)},
		{0.5, definedInTitle},
		{1.6, byPath},
		{0.7, byModule},
		{0.7, byFrame},
	}
	return evidence, []signal{{0.5, c.scaled(c.churn(100))}, {0.7, c.bestInFolder(bestPassages)}}, passageScores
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

// Main gives the files that matter most, whatever the task.
func (c *Corpus) Main(limit int) []Result {
	if len(c.files) == 0 {
		return nil
	}
	totals := c.total([]signal{{2, c.scaled(c.churn(100))}, {2, c.scaled(c.churn(2000))}, {4, c.scaled(c.sizes())}})
	for i, file := range c.files {
		if totals[i] = math.Exp(totals[i] - handicap(file.Role)); file.Role > Aside || len(file.Symbols) == 0 {
			totals[i] = 0
		}
	}
	var results []Result
	for _, i := range highest(totals, limit) {
		results = append(results, Result{File: i})
	}
	return results
}
