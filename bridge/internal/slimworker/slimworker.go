// Package slimworker frees go-enry's tables in a worker, which never detects a language. They are five sixths
// of its heap, and every collection would mark them.
//
// Its imports are ready before package sandbox is, whose initialisation a worker never leaves.
package slimworker

import (
	"runtime"

	"github.com/go-enry/go-enry/v2/data"

	"github.com/periscope/periscope/sandbox/prestart"
)

func init() {
	if !prestart.IsWorker() {
		return
	}
	// Name only the maps that the host reads: the linker drops the others, which would triple the time to start.
	data.ContentHeuristics, data.LanguageByAliasMap, data.LanguagesGroup, data.LanguagesType = nil, nil, nil, nil
	data.LanguagesByExtension, data.LanguagesByFilename, data.LanguagesByInterpreter = nil, nil, nil
	data.DocumentationMatchers, data.TestMatchers, data.VendorMatchers, data.FastVendorMatcher = nil, nil, nil, nil
	runtime.GC()
}
