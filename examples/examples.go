// Package examples holds snippets, scripts and programs to learn from. Tests run them all.
package examples

import "embed"

// Lessons holds the scripts that periscope tour plays, as lessons/N-*.py. docs/lessons.md describes their form.
//
//go:embed lessons/*.py
var Lessons embed.FS
