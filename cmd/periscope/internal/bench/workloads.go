//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"strings"
)

func (b bench) workloads() { b.compareWorkloads("sandbox/testdata/workloads", 5) }
func (b bench) wide()      { b.compareWorkloads("sandbox/testdata/workloads/wide", 3) }

func (b bench) compareWorkloads(folder string, runs int) {
	heading("Workload", "Periscope", "CPython", "Ratio")
	paths := must(filepath.Glob(folder + "/*.py"))
	product := 1.0
	for _, path := range paths {
		if !bytes.Equal(execute(b.periscope, "run", path).output, execute(b.python, path).output) {
			log.Fatalf("%s prints something else than in CPython", path)
		}
		ours, theirs := inTurn(runs, process(b.periscope, "run", path), process(b.python, path))
		product *= ratio(ours, theirs)
		row(strings.TrimSuffix(filepath.Base(path), ".py"), short(ours), short(theirs), fmt.Sprintf("%.2f", ratio(ours, theirs)))
	}
	row("Geometric mean", "", "", fmt.Sprintf("%.2f", math.Pow(product, 1/float64(len(paths)))))
}
