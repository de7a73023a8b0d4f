//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"os/exec"
	"syscall"

	"github.com/periscope/periscope/sandbox"
)

func (b bench) memory() {
	const limitStatus = 3
	heading("Under the default limit", "Peak resident size", "Times the limit")
	for _, job := range [][2]string{
		{"Holding four fifths of it, and making garbage", "kept = ['x' * 999 + str(i) for i in range(200_000)]\nfor i in range(2000): 'y' * 2**20 + str(i)"},
		{"A string that grows without end", "s = ''\nwhile True: s += 'x' * 9999"},
		{"A dict that does", "d = {}\nwhile True: d[len(d)] = 1"},
		{"A list of numbers that does", "q = []\nwhile True: q.append(len(q))"},
		{"A list of 9 MiB strings that does", "q = []\nwhile True: q.append('x' * 9 * 2**20)"},
	} {
		command := exec.Command(b.periscope, "run", "-c", job[1])
		output, err := command.CombinedOutput()
		// One array over the limit is a MemoryError, and may come before the watchdog does.
		if err != nil && command.ProcessState.ExitCode() != limitStatus && !bytes.Contains(output, []byte("MemoryError")) {
			log.Fatalf("%s: %v: %s", job[0], err, output)
		}
		peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
		row(job[0], mebibytes(peak), fmt.Sprintf("%.2f", float64(peak)/sandbox.DefaultMemory))
	}
}
