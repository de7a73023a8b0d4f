package engine

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/traceback"
)

// The types under which limits are reported. Python never sees an instance.
var (
	timeLimit   = o.NewClass("TimeLimit", o.BaseException)
	memoryLimit = o.NewClass("MemoryLimit", o.BaseException)
)

// protect is the snippet's boundary: it turns a limit, or a fault in native code, into an outcome.
func (env *environment) protect(source *o.Source, outcome *Outcome, body func()) {
	defer func() {
		panicked := recover()
		if panicked == nil {
			return
		}
		status, report := Failed, (*o.Exception)(nil)
		if abort, ok := panicked.(o.Abort); ok {
			status, report = env.limitReport(Stop(abort))
		} else {
			report = o.SystemError.Errorf("a fault in the sandbox, in %s: %v", faultingFunction(), panicked)
		}
		env.clock.disarm()
		env.thread.Recover(report)
		*outcome = Outcome{Status: status, Error: env.describe(report, source)}
	}()
	body()
}

func (env *environment) limitReport(reason Stop) (Status, *o.Exception) {
	limits := env.config.Limits
	switch reason {
	case stopTime:
		return Limited, timeLimit.Errorf("the snippet ran for longer than its time limit of %s", limits.Time)
	case stopWait:
		return Limited, timeLimit.Errorf("the snippet waited for the host for longer than its limit of %s, and has no answer from %s",
			limits.Wait, env.awaitedNames())
	case StopMemory:
		return Limited, memoryLimit.Errorf("the session uses more than its memory limit of %d MiB", limits.Memory>>20).
			WithHint("Variables are kept: free the large ones with del.")
	}
	return Failed, o.KeyboardInterrupt.Errorf("the snippet was cancelled")
}

// faultingFunction names the function that first panicked. It is called while that panic runs.
func faultingFunction() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	name, isAfterPanic := "", false
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Function == "runtime.gopanic" {
			isAfterPanic = true
		} else if isAfterPanic && !strings.HasPrefix(frame.Function, "runtime.") {
			name, isAfterPanic = fmt.Sprintf("%s line %d", path.Base(frame.Function), frame.Line), false
		}
	}
	return name
}

func (env *environment) describe(e *o.Exception, source *o.Source) *Failure {
	failure := &Failure{
		Type:      o.ClassOf(e).Name,
		Message:   traceback.Message(env.thread, e),
		Traceback: traceback.Format(env.thread, e, env.hint),
	}
	if line, ok := e.Field("lineno").(o.Int); ok && e.Is(o.SyntaxError) {
		failure.Line = int(line)
	}
	for entry := e.Traceback; entry != nil; entry = entry.Next {
		if entry.Code.Source == source {
			failure.Line = int(entry.Span().Line)
		}
	}
	return failure
}
