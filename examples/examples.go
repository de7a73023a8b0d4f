// Package examples holds snippets, scripts and programs to learn from. Tests run them all.
package examples

import "embed"

// Lessons holds the scripts that periscope tour plays, as lessons/*.py.
//
// A lesson opens with comments: its title, an introduction, and perhaps a last line "Flags: ...".
// Each cell is a snippet, a host command, something that "The host ..." does from outside, or a remark in comments.
//
//go:embed lessons/*.py
var Lessons embed.FS
