// Package leanworker drops go-enry's largest tables in a worker, which never detects a language,
// so that the collector doesn't mark them at every cycle of a snippet.
// Its path sorts before that of package sandbox, whose init never returns in a worker, so it runs first.
package leanworker

import (
	"github.com/go-enry/go-enry/v2/data"

	"github.com/periscope/periscope/sandbox/prestart"
)

func init() {
	if prestart.IsWorker() {
		// Naming a table that the host never reads would link it, and build it at every start.
		data.ContentHeuristics, data.LanguageInfoByID = nil, nil
		data.VendorMatchers, data.FastVendorMatcher = nil, nil
	}
}
