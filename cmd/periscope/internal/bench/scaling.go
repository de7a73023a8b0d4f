//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// job returns the arguments of "periscope run" for a size.
type job func(size int) []string

func snippet(format string) job {
	return func(size int) []string { return []string{"-c", fmt.Sprintf(format, size)} }
}

func (b bench) scaling() {
	heading("Job", "A tenth", "Whole", "Growth in time")
	for _, scaled := range []struct {
		name string
		size int
		job  job
	}{
		{"`languages()` on 100,000 files", 100_000, b.tree},
		{"`locate()` on 100,000 files", 100_000, b.locateInTree},
		{"A 1 MiB snippet", 1 << 20, b.longSnippet},
		{"A 10 MB string, indexed in a loop", 10_000_000, snippet("s = 'abcdefghé' * (%d // 10)\nsum(s[i] == 'é' for i in range(len(s)))")},
		{"A 10 MB string, built with `+=`", 10_000_000, snippet("s = ''\nfor _ in range(%d // 10): s += 'abcdefghé'\nlen(s)")},
		{"A dict with a million keys", 1_000_000, snippet("d = {str(i): i for i in range(%d)}\nsum(d[key] for key in d)")},
	} {
		var peaks [2]int64
		measuring := func(which, size int) timing {
			args := append([]string{"run"}, scaled.job(size)...)
			return func() time.Duration {
				done := execute(b.periscope, args...)
				peaks[which] = max(peaks[which], done.peak)
				return done.elapsed
			}
		}
		tenth, whole := inTurn(5, measuring(0, scaled.size/10), measuring(1, scaled.size))
		row(scaled.name, short(tenth)+", "+mebibytes(peaks[0]), short(whole)+", "+mebibytes(peaks[1]), fmt.Sprintf("%.1f", ratio(whole, tenth)))
	}
}

func (b bench) tree(files int) []string {
	root, extensions := filepath.Join(b.scratch, fmt.Sprint(files)), []string{"go", "py", "java", "js"}
	for i := range files {
		folder := filepath.Join(root, fmt.Sprint("part", i/2500), fmt.Sprint("unit", i/50))
		check(os.MkdirAll(folder, 0o755))
		check(os.WriteFile(filepath.Join(folder, fmt.Sprintf("file%d.%s", i, extensions[i%len(extensions)])), []byte("x\n"), 0o644))
	}
	return []string{"-C", root, "-c", fmt.Sprintf("assert languages()['total_files'] == %d", files)}
}

func (b bench) locateInTree(files int) []string {
	return append(b.tree(files)[:2], "--allow", "files", "-c", "assert locate('file7.js is wrong')['files'][0]['path'].endswith('/file7.js')")
}

func (b bench) longSnippet(size int) []string {
	const block = "def f%06[1]d(rows):\n    return [row['n'] + %06[1]d for row in rows if row]\ntotal = f%06[1]d([{'n': 1}])\n"
	var source strings.Builder
	for i := range size / len(fmt.Sprintf(block, 0)) {
		fmt.Fprintf(&source, block, i+100_000)
	}
	path := filepath.Join(b.scratch, fmt.Sprint(size, ".py"))
	check(os.WriteFile(path, []byte(source.String()), 0o644))
	return []string{path}
}
