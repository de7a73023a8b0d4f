package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheReviewExample(t *testing.T) {
	dir := t.TempDir()
	git := func(args ...string) {
		output(t, program(t, dir, "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...))
	}
	commit := func(author, date, message string) {
		git("add", ".")
		git("commit", "-m", message, "--author", author+" <test@example.com>", "--date", date+"T12:00:00Z")
	}
	const unchanged, obsolete = "def label(n):\n    return str(n)\n\n\n", "def obsolete():\n    pass\n\n\n"
	git("init", "--initial-branch=main")
	write(t, dir, "price.py", unchanged+obsolete+"def total(rows):\n    return sum(rows)\n\n\ndef log(n):\n    print(n)\n    print('done')\n")
	write(t, dir, "cart.py", "from price import total\n\n\nclass Cart:\n    def due(self):\n        return total(self.rows)  # not log()\n")
	write(t, dir, "test_price.py", "def test_total():\n    assert total([1]) == 1\n")
	write(t, dir, "tax.go", "package shop\n\nfunc Tax() int {\n\treturn 1\n}\n")
	write(t, dir, "notes.txt", "Old.\n")
	commit("First", "2026-01-01", "Start")
	git("branch", "topic")
	write(t, dir, "later.py", "def later():\n    pass\n")
	commit("First", "2026-02-01", "Go on without the branch")

	git("checkout", "topic")
	git("rm", "notes.txt")
	write(t, dir, "price.py", unchanged+"def total(rows):\n    return round(sum(rows))\n\n\ndef log(n):\n    print(n)\n")
	write(t, dir, "README.md", "# Shop\n")
	commit("Second", "2026-03-14", "Round totals")
	write(t, dir, "tax.go", "package shop\n\nfunc Tax() int {\n\treturn 2\n}\n")

	assert.Equal(t, `notes.txt was removed
price.py:5 total
  callers: cart.py:Cart.due
  tests: test_price.py:test_total
  last touched: Second, 2026-03-14: Round totals
price.py:9 log
  callers: none
  tests: none
  last touched: First, 2026-01-01: Start
tax.go:3 Tax
  callers: none
  tests: none
  last touched: not committed yet
`, output(t, program(t, dir, "periscope", "run", "--allow", "history", fromRoot(t, "examples/snippets/review.py"))))
}
