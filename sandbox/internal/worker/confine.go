package worker

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
)

// maxStack is far more than the interpreter's depth count lets a snippet use.
const maxStack = 256 << 20

// The names of the layers that a worker adds.
const (
	layerWatchdog     = "heap watchdog"
	layerProcess      = "worker process"
	layerStack        = "stack limit"
	layerAddressSpace = "address-space limit"
	layerSeccomp      = "seccomp"
)

// Inactive returns the layers of a worker, for a session that has none.
func Inactive(reason string) []Layer {
	var layers []Layer
	for _, name := range []string{layerWatchdog, layerProcess, layerStack, layerAddressSpace, layerSeccomp} {
		layers = append(layers, Layer{Name: name, Detail: reason})
	}
	return layers
}

// confine takes away what the system lets it, for good.
func confine(memory int64) Report {
	signal.Ignore(os.Interrupt) // Ctrl-C is the host's to handle.
	nameProcess()
	debug.SetMaxStack(maxStack)
	report := Report{Layers: []Layer{
		{layerWatchdog, true, "ends a snippet whose live heap passes " + sizeText(memory)},
		{layerProcess, true, "has an empty environment and only its pipes; killed when it overruns"},
		{layerStack, true, sizeText(maxStack)},
	}}

	add := func(name, detail string, err error) {
		if err != nil {
			detail = err.Error()
		}
		report.Layers = append(report.Layers, Layer{Name: name, IsActive: err == nil, Detail: detail})
		if err != nil && runtime.GOOS == "linux" {
			report.Warnings = append(report.Warnings, fmt.Sprintf("the worker runs without its %s layer: %v", name, err))
		}
	}
	size, err := limitAddressSpace(memory)
	add(layerAddressSpace, "RLIMIT_AS is "+sizeText(size), err)
	refusals, err := filterSystemCalls()
	add(layerSeccomp, "no system call can open a file or a socket, or start a process; tried "+refusals, err)
	return report
}
