package engine

import (
	"time"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// finishingTime is what the completing of open archives gets beyond the snippet's own time. It must be well under the host's grace.
const finishingTime = time.Second

// saveFiles writes what open files still hold, however the snippet ended.
func (env *environment) saveFiles(source *o.Source, outcome *Outcome) {
	system := files.Of(env.thread)
	if system.Ending(); system.Unfinished() {
		finished, allowed := Outcome{Status: OK}, finishingTime
		if outcome.Status == OK || outcome.Status == Failed && outcome.Error.Type != o.KeyboardInterrupt.Name {
			allowed += env.TimeLeft()
		}
		env.clock.start(env.thread, Limits{Time: allowed})
		env.protect(source, &finished, func() {
			if raised := env.thread.Try(system.Sync); raised != nil {
				finished.Error = env.describe(raised, source)
			}
		})
		if env.clock.stop(); finished.Error != nil {
			env.Unrepeatable("an archive that it left open could not be completed")
			env.Warn("an archive that is still open could not be completed: " + finished.Error.Message)
		}
	}
	for _, failure := range system.End() {
		if outcome.Status == OK {
			*outcome = Outcome{Status: Failed, Error: env.describe(failure, source)}
		} else {
			env.Warn("data written to an open file was not saved: " + env.describe(failure, source).Message)
		}
	}
}
