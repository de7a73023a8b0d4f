package earlyworker

import (
	"os"
	"runtime"
	_ "unsafe" // for go:linkname

	"github.com/periscope/periscope/sandbox/prestart"
)

// setGCPercent is debug.SetGCPercent, whose package is initialised too late to import here.
//
//go:linkname setGCPercent runtime/debug.setGCPercent
func setGCPercent(percent int32) (previous int32)

// postponeCollection lets the heap reach 16 MiB, which a short command never does. Otherwise go-enry's
// tables bring about two collections that free next to nothing, and take a fifth of a start.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// A worker goes on to set its own pace.
	if previous := setGCPercent(400); !prestart.IsWorker() {
		runtime.AddCleanup(new(*int), func(percent int32) { setGCPercent(percent) }, previous)
	}
}
