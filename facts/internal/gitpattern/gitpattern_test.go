package gitpattern

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIgnoreFollowsGitsRules(t *testing.T) {
	root := (*Ignore)(nil).With("", "# a comment\n*.log\n!keep.log\n/top\nout/\ndocs/**/draft\n\\#odd\r\n")
	sub := root.With("sub/", "!own.log\n/near\n")
	for path, want := range map[string]bool{
		"a.log": true, "sub/deep/a.log": true, "keep.log": false, "sub/own.log": false, "top": true, "sub/top": false,
		"docs/draft": true, "docs/a/b/draft": true, "#odd": true, "# a comment": false, "sub/near": true, "sub/far/near": false, "out": false,
	} {
		ignore := root
		if strings.HasPrefix(path, "sub/") {
			ignore = sub
		}
		assert.Equal(t, want, ignore.Matches(path, false), path)
	}
	assert.True(t, sub.Matches("sub/out", true))
}

func TestDeeperLaterAndOverridingAttributesWin(t *testing.T) {
	attributes := NewAttributes(func(name string) bool { return name == "flag" || name == "filter" })
	attributes.AddFile("", "[attr]marked flag\n*.c marked filter=b text\nlast.c -flag\n")
	attributes.AddFile("sub/", "*.c -flag filter=a\n")
	attributes.AddOverrides("sub/forced.c flag\n")
	for path, want := range map[string]bool{"a.c": true, "last.c": false, "sub/a.c": false, "sub/forced.c": true} {
		assert.Equal(t, want, attributes.Of(path).Is("flag", !want), path)
	}
	assert.True(t, attributes.Of("a.h").Is("flag", true))
	assert.Equal(t, []string{"a", "b"}, attributes.Values("filter"))
}
