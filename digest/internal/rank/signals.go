package rank

import (
	"cmp"
	"math"
	"path"
	"slices"
)

func (c *Corpus) zeros() []float64 { return make([]float64, len(c.files)) }

func (c *Corpus) matchFiles(t *task, text func(*Document) bag) *matches {
	m := t.terms.newMatches()
	for _, file := range c.files {
		m.add(t.terms, text(file.Document))
	}
	return m
}

// scaled makes the best score among the source 1, and lets no other file pass that by much.
func (c *Corpus) scaled(scores []float64) []float64 {
	best := 0.0
	for i, score := range scores {
		if c.files[i].Role == Source {
			best = max(best, score)
		}
	}
	if best = max(best, slices.Max(scores)/2); best > 0 {
		for i := range scores {
			scores[i] /= best
		}
	}
	return scores
}

func (c *Corpus) bestPassages(scores []float64) []float64 {
	best := c.zeros()
	for i := range best {
		for _, score := range scores[c.firstPassage[i]:c.firstPassage[i+1]] {
			best[i] = max(best[i], score)
		}
	}
	return best
}

// highest gives the indexes of at most that many scores above zero, the highest first.
func highest(scores []float64, count int) []int {
	var best []int
	for i, score := range scores {
		if score <= 0 || len(best) == count && score <= scores[best[count-1]] {
			continue
		}
		place, _ := slices.BinarySearchFunc(best, score, func(other int, score float64) int { return cmp.Or(cmp.Compare(score, scores[other]), -1) })
		best = slices.Insert(best, place, i)[:min(count, len(best)+1)]
	}
	return best
}

// defines scores the files that define what the task names, a name for less the more files define it.
func (c *Corpus) defines(names map[term]float64) (plain, members []float64) {
	type found struct {
		file    int
		defined definition
	}
	var all []found
	definers, last := map[term]float64{}, map[term]int{}
	plain, members = c.zeros(), c.zeros()
	for i, file := range c.files {
		for _, defined := range file.defined {
			sureness := names[defined.name]
			if sureness == 0 || defined.isLocal {
				continue
			}
			members[i] = max(members[i], sureness*names[defined.parent])
			if last[defined.name] != i+1 {
				all, last[defined.name] = append(all, found{i, defined}), i+1
				if file.Role == Source {
					definers[defined.name]++
				}
			}
		}
	}
	for _, one := range all {
		plain[one.file] += names[one.defined.name] / max(1, definers[one.defined.name])
	}
	for i := range plain {
		plain[i] = math.Log1p(plain[i])
	}
	return plain, members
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

// bestInFolder gives each file the best score of the source beside it: a fix often lands next to the obvious place.
func (c *Corpus) bestInFolder(scores []float64) []float64 {
	best := map[string]float64{}
	for i, file := range c.files {
		if file.Role == Source && scores[i] > 0 {
			best[path.Dir(file.Path)] = max(best[path.Dir(file.Path)], scores[i])
		}
	}
	shared := c.zeros()
	for i, file := range c.files {
		shared[i] = best[path.Dir(file.Path)]
	}
	return shared
}
