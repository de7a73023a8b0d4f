package rank

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"sync"
)

// signals also gives the score of each passage. Priors are what holds of a file whether the task points to it or not.
// The weights were fitted to the bug reports and commits that docs/symbols.md describes, then rounded.
func (c *Corpus) signals(t *task) (evidence, priors []signal, passageScores []float64) {
	var passages, texts, commits, logs *matches
	var byNames, byPassages, byTexts []signal
	joined := plus(t.joined, t.titleJoined)
	together(
		func() { passages, texts = c.matchText(t) },
		func() { commits, logs = c.matchHistory(t) },
		func() { byNames = c.namesSignals(t, joined) },
	)
	// Words that many commits have, such as "fix" and "error", are those of any report.
	telling := commits.rare(plus(t.words, t.title))
	var bestTelling []float64
	together(func() {
		passageScores, bestTelling = passages.scores(t.words), c.scaled(c.bestPassages(passages.scores(telling)))
		byPassages = []signal{
			{1.2, c.scaled(c.bestPassages(passageScores))},
			{1.0, bestTelling},
			{0.5, c.scaled(c.bestPassages(passages.scores(joined)))},
		}
	}, func() {
		paths := c.matchFiles(t, func(d *Document) bag { return d.path })
		byTexts = []signal{
			{0.5, c.scaled(texts.scores(telling))},
			{0.7, c.scaled(texts.scores(t.title))},
			{0.7, c.scaled(texts.scores(t.prose))},
			{0.5, c.scaled(texts.scores(t.code))},
			{0.3, c.scaled(texts.scores(t.phrases))},
			{0.2, c.scaled(texts.scores(joined))},
			{1.0, c.scaled(logs.scores(plus(t.words, t.title)))},
			{0.5, c.scaled(logs.scores(t.title))},
			{0.7, c.scaled(logs.scores(t.titlePhrases))},
			{0.3, c.scaled(logs.scores(joined))},
			// A word can be rare among paths and yet be everywhere in the code.
			{1.2, c.scaled(paths.sums(texts.rare(plus(t.words, t.title, joined))))},
			{0.3, c.scaled(paths.scores(plus(t.title, t.titleJoined)))},
		}
	})
	priors = []signal{
		{0.2, c.scaled(c.changedWithTests(bestTelling))},
		{0.9, c.bestInFolder(bestTelling)},
		{0.8, c.standing.recentChurn},
		{0.6, c.standing.size},
		{1.0, c.standing.language},
	}
	return slices.Concat(byPassages, byTexts, byNames), priors, passageScores
}

func (c *Corpus) namesSignals(t *task, joined []float64) []signal {
	names := c.matchFiles(t, func(d *Document) bag { return d.names })
	defined, members := c.defines(t.names)
	definedInTitle, _ := c.defines(t.titleNames)
	byPath, byModule, byFrame := c.mentioned(t)
	return []signal{
		{1.1, c.scaled(names.scores(plus(t.prose, joined)))},
		{0.2, c.scaled(defined)},
		{0.2, members},
		{0.5, definedInTitle},
		{1.2, byPath},
		{0.4, byModule},
		{0.8, byFrame},
	}
}

func together(jobs ...func()) {
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(job)
	}
	running.Wait()
}

func plus(first []float64, others ...[]float64) []float64 {
	sum := slices.Clone(first)
	for _, other := range others {
		for i, value := range other {
			sum[i] += value
		}
	}
	return sum
}

// matchText matches each passage, and each file as a whole. It is most of a ranking's work, so it is done in halves.
func (c *Corpus) matchText(t *task) (passages, files *matches) {
	var laterPassages, laterFiles *matches
	middle, _ := slices.BinarySearch(c.firstPassage, c.firstPassage[len(c.files)]/2)
	together(
		func() { passages, files = c.matchRange(t, 0, middle) },
		func() { laterPassages, laterFiles = c.matchRange(t, middle, len(c.files)) },
	)
	passages.extend(laterPassages)
	files.extend(laterFiles)
	return passages, files
}

func (c *Corpus) matchRange(t *task, from, to int) (passages, files *matches) {
	starts := c.firstPassage[from : to+1]
	passages = t.terms.newMatches(starts[to-from] - starts[0])
	for _, file := range c.files[from:to] {
		for _, p := range file.passages {
			passages.add(t.terms, p.bag)
		}
	}
	return passages, passages.merged(to-from, func(i int, add func(int)) {
		for passage := starts[i]; passage < starts[i+1]; passage++ {
			add(passage - starts[0])
		}
	})
}

// matchHistory matches each commit's message, and for each file the messages of all its commits.
func (c *Corpus) matchHistory(t *task) (commits, files *matches) {
	commits = t.terms.newMatches(len(c.commits))
	for _, commit := range c.commits {
		commits.add(t.terms, commit.message)
	}
	files = commits.merged(len(c.files), func(i int, add func(int)) {
		for _, commit := range c.commitsOf[i] {
			add(commit)
		}
	})
	// A tenth commit on a subject still says something, where a tenth use of a word does not.
	files.saturation = 4
	return commits, files
}

func (c *Corpus) zeros() []float64 { return make([]float64, len(c.files)) }

func (c *Corpus) matchFiles(t *task, text func(*Document) bag) *matches {
	m := t.terms.newMatches(len(c.files))
	for _, file := range c.files {
		m.add(t.terms, text(file.Document))
	}
	return m
}

// scaled makes the best score among the source 1, unless another file would then pass 2.
func (c *Corpus) scaled(scores []float64) []float64 {
	best := 0.0
	for i, score := range scores {
		if c.files[i].Role != Source {
			score /= 2
		}
		best = max(best, score)
	}
	if best > 0 {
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
// members scores those that have a member which it names together with its class.
func (c *Corpus) defines(names map[term]float64) (plain, members []float64) {
	type found struct {
		file int
		name term
	}
	var all []found
	definers, last := map[term]float64{}, map[term]int{}
	plain, members = c.zeros(), c.zeros()
	named := newTermSet(slices.Collect(maps.Keys(names)))
	for i, file := range c.files {
		for _, defined := range file.defined {
			if named.number(defined.name) < 0 || defined.isLocal {
				continue
			}
			members[i] = max(members[i], names[defined.name]*names[defined.parent])
			if last[defined.name] != i+1 {
				all, last[defined.name] = append(all, found{i, defined.name}), i+1
				if file.Role == Source {
					definers[defined.name]++
				}
			}
		}
	}
	for _, one := range all {
		plain[one.file] += names[one.name] / max(1, definers[one.name])
	}
	for i := range plain {
		plain[i] = math.Log1p(plain[i])
	}
	return plain, members
}

// changedWithTests scores the files that change together with the tests that score best.
func (c *Corpus) changedWithTests(scores []float64) []float64 {
	tests, together := c.zeros(), c.zeros()
	for i, file := range c.files {
		if file.Role == Test {
			tests[i] = scores[i]
		}
	}
	for place, test := range highest(tests, 5) {
		for _, commit := range c.commitsOf[test] {
			for _, i := range c.touched[commit] {
				if i != test {
					together[i] += 1 / float64(len(c.touched[commit])*(len(c.commitsOf[test])+2)*(place+2))
				}
			}
		}
	}
	return together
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
