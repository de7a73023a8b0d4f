//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"time"
)

func (b bench) tools() {
	var measured struct {
		Trip, Start, Gathered, Sessions time.Duration
		Processes, Descriptors          int
	}
	done := execute("env", "PYTHONPATH=bridge/clients/python", b.python, "cmd/periscope/internal/bench/tools.py", b.periscope)
	check(json.Unmarshal(done.output, &measured))
	heading("Through the Python client", "Measured", "Target")
	row("100 gathered tools of 100 ms", short(measured.Gathered), "300 ms")
	row("A tool's round trip, beside `python3 -c pass`",
		fmt.Sprintf("%s, 1/%.0f of %s", short(measured.Trip), ratio(measured.Start, measured.Trip), short(measured.Start)), "1/50")
	row("200 sessions at once: opened, each asked twice, and closed",
		fmt.Sprintf("%s; %d processes and %d descriptors left", short(measured.Sessions), measured.Processes, measured.Descriptors), "None left")
}
