// Package prestart lets a program's first worker initialise while the program itself does.
//
// It is apart from package sandbox so that it is ready before most others: call [Worker] from the init of a
// package that imports little else.
package prestart

import "github.com/periscope/periscope/sandbox/internal/launch"

// Worker starts the running program as a worker, for the first session that has no WorkerPath.
// If none comes, the worker ends with the program. In a worker, it does nothing.
func Worker() { launch.Early() }

// IsWorker reports whether this process is a worker, and so will never reach main.
func IsWorker() bool { return launch.IsWorker() }
