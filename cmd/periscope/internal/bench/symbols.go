//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// newVocabulary makes up words, a few of them common and most rare, as in real code.
func newVocabulary() (next func() string) {
	random := rand.New(rand.NewPCG(2, 2))
	words := make([]string, 5000)
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += string([]byte{"bcdfgklmnprst"[random.IntN(13)], "aeiou"[random.IntN(5)]})
		}
	}
	frequency := rand.NewZipf(random, 1.1, 3, uint64(len(words)-1))
	return func() string { return words[frequency.Uint64()] }
}

// wordyRepository is the long history, with each file filled to the 10 kB of a typical one.
func (b bench) wordyRepository(word func() string) string {
	dir := filepath.Join(b.scratch, "wordy")
	execute("git", "clone", "--quiet", "--shared", b.longHistory(), dir)
	for file := range historyFiles {
		path := filepath.Join(dir, sourcePath(file))
		text := must(os.ReadFile(path))
		for len(text) < 10_000 {
			text = fmt.Appendf(text, "\ndef %s_%s(%s):\n", word(), word(), word())
			for range 12 {
				text = fmt.Appendf(text, "    %s = %s.%s_%s(%s)  # The %s\n", word(), word(), word(), word(), word(), word())
			}
		}
		check(os.WriteFile(path, text, 0o644))
	}
	return dir
}

func (b bench) symbols() {
	heading("On 2,000 files of 10 kB, with 50,000 commits", "Time", "Target")
	word := newVocabulary()
	dir := b.wordyRepository(word)
	var report strings.Builder
	for range 30 {
		fmt.Fprintf(&report, "The %s of a %s is not %s when %s_%s() has %s.\n", word(), word(), word(), word(), word(), word())
	}
	locate := fmt.Sprintf("assert locate(%q)['files']", report.String())
	first, ranked := inTurn(3, process(b.periscope, "-C", dir, "run", "--allow", "files", "-c", locate), process(b.periscope, "-C", dir, "digest", "--ranked"))
	row("The first `locate()` of a 2 kB report, with start-up", short(first), "3 s")
	row("`periscope digest --ranked`", short(ranked), "")

	host := must(bridge.New(bridge.Options{Dir: dir, Allow: []builtins.Capability{builtins.Edits}, WorkerPath: must(filepath.Abs(b.periscope))}))
	session := must(host.NewSession())
	running := func(code string) timing {
		return averaged(1, func() {
			if result := must(session.Run(context.Background(), code)); result.Error != nil {
				log.Fatal(result.Error.Traceback)
			}
		})
	}
	running(locate)()
	later, edited := inTurn(9, running(locate), running(fmt.Sprintf("with open(%q, 'a') as file: file.write('x = 1\\n')\n%s", sourcePath(7), locate)))
	row("A later `locate()`", short(later), "50 ms")
	row("An edit, then `locate()`", short(edited), "")
	found, outlined := inTurn(9, running("assert find_symbol('step_7_3')['definitions']"), running(fmt.Sprintf("assert outline(%q)['symbols']", sourcePath(7))))
	row("`find_symbol()`", short(found), "")
	row("`outline()`", short(outlined), "")
	check(session.Close())
	check(host.Close())
}
