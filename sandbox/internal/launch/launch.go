// Package launch starts the process of a worker. It does without os/exec, whose imports are ready
// only late in a program's initialisation.
package launch

import (
	"os"
	"runtime"
	"sync/atomic"
)

// Flag is the one argument that makes a program a worker.
const Flag = "--periscope-sandbox-worker"

// IsWorker reports whether this process was started as a worker.
func IsWorker() bool { return len(os.Args) == 2 && os.Args[1] == Flag }

// Child is a started process that has been sent nothing, and the host's ends of its pipes.
type Child struct {
	*os.Process
	Stdin, Stdout, Stderr *os.File
}

// early is the child that Early started, until a session takes it.
var early atomic.Pointer[Child]

// Early starts the running program as a worker, for a later StartOwn to return.
func Early() {
	if !IsWorker() && early.Load() == nil {
		child, _ := StartOwn() // The later call tries again, and reports the error.
		early.Store(child)
	}
}

// StartOwn starts the running program as a worker.
func StartOwn() (*Child, error) {
	if child := early.Swap(nil); child != nil {
		return child, nil
	}
	path, err := ownProgram()
	if err != nil {
		return nil, err
	}
	return Start(path, os.Args[0])
}

// Start starts the program at an absolute path as a worker, under a name.
func Start(path, name string) (_ *Child, err error) {
	var readers, writers [3]*os.File
	for i := 0; i < len(readers) && err == nil; i++ {
		readers[i], writers[i], err = os.Pipe()
	}
	defer closeAll(readers[0], writers[1], writers[2])
	var process *os.Process
	if err == nil {
		attributes := detached(path)
		attributes.Files = []*os.File{readers[0], writers[1], writers[2]}
		process, err = os.StartProcess(path, []string{name, Flag}, attributes)
	}
	if err != nil {
		closeAll(writers[0], readers[1], readers[2])
		return nil, err
	}
	return &Child{process, writers[0], readers[1], readers[2]}, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// ownProgram names the running program, on Linux even after an upgrade has replaced its file.
func ownProgram() (string, error) {
	const link = "/proc/self/exe"
	if runtime.GOOS == "linux" {
		if _, err := os.Stat(link); err == nil {
			return link, nil
		}
	}
	return os.Executable()
}
