package rank

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unique"
)

// standing is how much each file matters, whatever the task.
type standing struct{ recentChurn, size, language []float64 }

func (c *Corpus) measureStanding() standing {
	return standing{c.scaled(c.churn(30)), c.scaled(c.sizes()), c.scaled(c.languageShares())}
}

// Main gives the files that matter most to a newcomer: the large and the busy, from all over the project.
func (c *Corpus) Main(limit int) []Result {
	totals := c.total(c.mainSignals())
	for i, file := range c.files {
		if totals[i] = math.Exp(totals[i] - handicap(file.Role)); file.Role > Aside || len(file.Symbols) == 0 {
			totals[i] = 0
		}
	}
	// Each file that is taken makes its neighbours a little less wanted.
	const sameFolder, samePackage = 0.96, 0.98
	candidates := highest(totals, limit+1000)
	type place struct{ folder, inPackage unique.Handle[string] }
	places := make([]place, len(c.files))
	for _, i := range candidates {
		places[i] = place{unique.Make(path.Dir(c.files[i].Path)), unique.Make(packageOf(c.files[i].Path))}
	}
	var results []Result
	for len(results) < min(limit, len(candidates)) {
		best := slices.MaxFunc(candidates, func(a, b int) int { return cmp.Compare(totals[a], totals[b]) })
		results, totals[best] = append(results, Result{File: best}), -1
		for _, i := range candidates {
			if places[i].folder == places[best].folder {
				totals[i] *= sameFolder
			} else if places[i].inPackage == places[best].inPackage {
				totals[i] *= samePackage
			}
		}
	}
	return results
}

func (c *Corpus) mainSignals() []signal {
	return []signal{
		{1.2, c.standing.recentChurn},
		{1.2, c.scaled(c.churn(300))},
		{1.5, c.scaled(c.churn(3000))},
		{3.7, c.standing.size},
		{2, c.standing.language},
	}
}

// packageOf is the first two folders of a path, as in packages/cart/.
func packageOf(file string) string {
	names := strings.SplitAfterN(file, "/", 3)
	return file[:len(file)-len(names[len(names)-1])]
}

// churn counts each file's commits, for half as much with every so many newer commits.
func (c *Corpus) churn(halfLife float64) []float64 {
	scores := c.zeros()
	for age, files := range c.touched {
		worth := math.Exp2(-float64(age)/halfLife) / math.Sqrt(float64(len(files)))
		for _, i := range files {
			scores[i] += worth
		}
	}
	for i := range scores {
		scores[i] = math.Log1p(scores[i])
	}
	return scores
}

// sizes grows with the logarithm of each file's words.
func (c *Corpus) sizes() []float64 {
	scores := c.zeros()
	for i, file := range c.files {
		for _, p := range file.passages {
			scores[i] += float64(p.length)
		}
		scores[i] = math.Log1p(scores[i])
	}
	return scores
}

// languageShares sets the language that the work is done in above that of the build scripts.
func (c *Corpus) languageShares() []float64 {
	work, scores := map[string]float64{}, c.zeros()
	for i, file := range c.files {
		if file.Role == Source {
			work[path.Ext(file.Path)] += float64(len(c.commitsOf[i]) + 1)
		}
	}
	for i, file := range c.files {
		scores[i] = math.Sqrt(work[path.Ext(file.Path)])
	}
	return scores
}
