// Package rank orders a repository's files by how likely a task is to change them.
//
// Each signal gives every file a number from 0 to 1: how well its text, its best function, its names, its path, or the
// messages of its commits match the task; whether a traceback passes through it; how often it changes. The score is
// their weighted sum. Nothing depends on the time, or on the order of a map, so the same input gives the same order.
package rank

import (
	"path"
	"strings"
)

// Role is what a file is to the project.
type Role int

// The roles, the likeliest to be changed first.
const (
	Source Role = iota
	// Aside is code that shows or measures the project: examples, benchmarks and the like.
	Aside
	Test
	// Other is text in no language with outlines, such as documentation and settings.
	Other
	// Background is fixtures, dependencies and generated files.
	Background
)

// File is one file of a Corpus.
type File struct {
	Path string
	Role Role
	*Document
}

// Commit is what ranking keeps of one commit.
type Commit struct {
	message bag
	paths   []string
}

// maxMessageBytes keeps a squashed branch's list of subjects from matching every task.
const maxMessageBytes = 600

// ReadCommit takes a commit's message apart.
func (r *Reader) ReadCommit(subject, body string, paths []string) Commit {
	return Commit{r.bagOf(subject, body[:min(len(body), maxMessageBytes)]), paths}
}

// Corpus is a repository at one moment. It is safe for concurrent use.
type Corpus struct {
	files   []File
	commits []Commit
	// byName lists the files that have each last name, and byModule those whose module has it.
	byName, byModule map[string][]int
	// touched lists each commit's files, and commitsOf each file's commits.
	touched, commitsOf [][]int
	// firstPassage has an entry for each file and one for the end, with all passages numbered in a row.
	firstPassage []int
	standing     standing
}

// NewCorpus takes commits newest first.
func NewCorpus(files []File, commits []Commit) *Corpus {
	c := &Corpus{
		files: files, commits: commits, byName: map[string][]int{}, byModule: map[string][]int{},
		firstPassage: make([]int, len(files)+1),
	}
	for i, file := range files {
		name, module := path.Base(file.Path), path.Base(moduleOf(file.Path))
		c.byName[name], c.firstPassage[i+1] = append(c.byName[name], i), c.firstPassage[i]+len(file.passages)
		if file.Role == Source {
			c.byModule[module] = append(c.byModule[module], i)
		}
	}
	c.linkCommits()
	c.standing = c.measureStanding()
	return c
}

// maxCommitFiles leaves out sweeping changes, which say nothing about any one file.
const maxCommitFiles = 40

func (c *Corpus) linkCommits() {
	c.touched, c.commitsOf = make([][]int, len(c.commits)), make([][]int, len(c.files))
	places := make(map[string]int, len(c.files))
	for i, file := range c.files {
		places[file.Path] = i
	}
	for i, commit := range c.commits {
		if len(commit.paths) > maxCommitFiles {
			continue
		}
		for _, name := range commit.paths {
			file, isKnown := places[name]
			if !isKnown {
				file = c.movedTo(name)
				places[name] = file
			}
			if file >= 0 {
				c.touched[i], c.commitsOf[file] = append(c.touched[i], file), append(c.commitsOf[file], i)
			}
		}
	}
}

// movedTo guesses which file a path of the past has become, or gives -1.
func (c *Corpus) movedTo(old string) int {
	if closest, _ := c.closest(c.byName[path.Base(old)], old, func(file string) string { return file }); len(closest) == 1 {
		return closest[0]
	}
	return -1
}

// closest finds the candidates whose paths, as spell gives them, end in the most of the names that wanted ends in.
func (c *Corpus) closest(candidates []int, wanted string, spell func(string) string) (files []int, shared int) {
	// So many files of one name, such as index.js, would cost much and say little.
	const maxCandidates = 2000
	for _, i := range candidates[:min(len(candidates), maxCandidates)] {
		if names := sharedEnding(spell(c.files[i].Path), wanted); names > shared {
			files, shared = []int{i}, names
		} else if names == shared {
			files = append(files, i)
		}
	}
	return files, shared
}

func sharedEnding(a, b string) (names int) {
	for a != "" && b != "" {
		i, j := strings.LastIndexByte(a, '/'), strings.LastIndexByte(b, '/')
		if a[i+1:] != b[j+1:] {
			break
		}
		names, a, b = names+1, a[:max(i, 0)], b[:max(j, 0)]
	}
	return names
}
