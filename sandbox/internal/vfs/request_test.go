package vfs

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheckRefusesWhatNoInterpreterSends(t *testing.T) {
	for name, request := range map[string]Request{
		"no kind":          {Change: Change{Path: "/a"}},
		"an unknown kind":  {Change: Change{Op: SetTime + 1, Path: "/a"}},
		"a relative path":  {Change: Change{Op: Stat, Path: "a"}},
		"a way up":         {Change: Change{Op: Read, Path: "/a/../b"}},
		"a NUL":            {Change: Change{Op: Read, Path: "/a\x00"}},
		"a long path":      {Change: Change{Op: Read, Path: "/" + strings.Repeat("a", MaxPath)}},
		"a bad target":     {Change: Change{Op: Rename, Path: "/a", Target: "/b/"}},
		"a needless one":   {Change: Change{Op: Remove, Path: "/a", Target: "/b"}},
		"a negative place": {Change: Change{Op: Read, Path: "/a", Offset: -1}},
		"a huge read":      {Change: Change{Op: Read, Path: "/a"}, Most: MaxPiece + 1},
		"a huge write":     {Change: Change{Op: Write, Path: "/a", Data: make([]byte, MaxPiece+1)}},
		"a type of file":   {Change: Change{Op: Create, Path: "/a", Mode: fs.ModeSymlink}},
	} {
		assert.Error(t, request.Check(), name)
	}
	for _, request := range []Request{
		{Change: Change{Op: Read, Path: "/", Offset: MaxOffset}, Most: MaxPiece},
		{Change: Change{Op: Rename, Path: "/\xff", Target: "/b"}},
		{Change: Change{Op: SetMode, Path: "/a", Mode: ModeBits}},
	} {
		assert.NoError(t, request.Check())
	}
}
