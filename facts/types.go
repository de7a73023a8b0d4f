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

// Host describes the machine and the user.
type Host struct {
	Cwd  string  `json:"cwd"`
	User *string `json:"user"`
	// Platform and Arch are Go's names, such as "linux" and "amd64".
	Platform string  `json:"platform"`
	Arch     string  `json:"arch"`
	Shell    *string `json:"shell"`
}

// Languages counts the workspace's own files by language.
type Languages struct {
	TotalFiles  int        `json:"total_files"`
	TotalBytes  int64      `json:"total_bytes"`
	Primary     *string    `json:"primary"`
	Languages   []Language `json:"languages"`
	IsTruncated bool       `json:"is_truncated"`
	ElapsedMS   int64      `json:"elapsed_ms"`
	Warnings    []string   `json:"-"`
}

// Language is one row of Languages. Its shares are fractions from 0 to 1.
type Language struct {
	Language string  `json:"language"`
	Files    int     `json:"files"`
	Bytes    int64   `json:"bytes"`
	FilesPct float64 `json:"files_pct"`
	BytesPct float64 `json:"bytes_pct"`
}

// Monorepo lists the workspace's packages, and says how they are tied together.
type Monorepo struct {
	// Shape is "polylith", "workspace", "submodules" or nil.
	Shape *string `json:"shape"`
	// Totals and Files have a key for each ecosystem that was found. Snippets see those keys sorted.
	Totals      map[string]int      `json:"totals"`
	Files       map[string][]string `json:"files"`
	IsTruncated bool                `json:"is_truncated"`
	Packages    []Package           `json:"packages"`
	Warnings    []string            `json:"-"`
}

// Package is a folder with a manifest. Name is nil when the manifest gives none.
type Package struct {
	Path      string  `json:"path"`
	Name      *string `json:"name"`
	Ecosystem string  `json:"ecosystem"`
}

// Repositories lists the repository at the root and those below it.
type Repositories struct {
	Root         string       `json:"root"`
	Count        int          `json:"count"`
	Repositories []Repository `json:"repositories"`
	IsTruncated  bool         `json:"is_truncated"`
	Warnings     []string     `json:"-"`
}

// Repository is one row of Repositories. When Error is set, only Path and Root are known:
// the other fields are zero, and null in JSON.
type Repository struct {
	Path      string `json:"path"`
	IsChanges bool   `json:"is_changes"`
	Git
	Error *string `json:"error"`
}

// Instructions holds the AGENTS.md and CLAUDE.md files that apply to the working directory.
// When IsFound is false, snippets see that key alone.
type Instructions struct {
	IsFound     bool              `json:"is_found"`
	Source      string            `json:"source"`
	Path        string            `json:"path"`
	Bytes       int               `json:"bytes"`
	Content     string            `json:"content"`
	Files       []InstructionFile `json:"files"`
	IsTruncated bool              `json:"is_truncated"`
	// Nested holds the files that apply further down, relative to the root.
	Nested   []string `json:"nested"`
	Warnings []string `json:"-"`
}

// InstructionFile is one file of Instructions. Bytes is the length of Content in UTF-8.
type InstructionFile struct {
	Scope   string `json:"scope"`
	Source  string `json:"source"`
	Path    string `json:"path"`
	Bytes   int    `json:"bytes"`
	Content string `json:"content"`
}

// orNil turns an empty string into None.
func orNil(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
