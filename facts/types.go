// Package facts reads a workspace into Go structs. Field order is the key order that snippets see.
package facts

// Git is the state of one repository.
type Git struct {
	Root         string      `json:"root"`
	Branch       *string     `json:"branch"`
	IsDetached   bool        `json:"is_detached"`
	IsSubmodules bool        `json:"is_submodules"`
	IsWorktree   bool        `json:"is_worktree"`
	StashCount   int         `json:"stash_count"`
	Upstream     *string     `json:"upstream"`
	Ahead        int         `json:"ahead"`
	Behind       int         `json:"behind"`
	IsStale      bool        `json:"is_stale"`
	IsDirty      bool        `json:"is_dirty"`
	IsClean      bool        `json:"is_clean"`
	Modified     int         `json:"modified"`
	Untracked    int         `json:"untracked"`
	Added        int         `json:"added"`
	Changed      int         `json:"changed"`
	Removed      int         `json:"removed"`
	Missing      int         `json:"missing"`
	Conflicting  int         `json:"conflicting"`
	Head         *string     `json:"head"`
	Paths        ChangePaths `json:"paths"`
	// Warnings reach a snippet's result, not its dict.
	Warnings []string `json:"-"`
}

// ChangePaths holds the first 200 paths behind each count of Git. No list is nil.
type ChangePaths struct {
	Modified    []string `json:"modified"`
	Untracked   []string `json:"untracked"`
	Added       []string `json:"added"`
	Changed     []string `json:"changed"`
	Removed     []string `json:"removed"`
	Missing     []string `json:"missing"`
	Conflicting []string `json:"conflicting"`
}
