// Package stdlib links in the builtins and every module. Each registers itself, and does no
// other work until a snippet uses it.
package stdlib

import (
	// One line for each package.
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/asyncio"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/bisect"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/collections"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/collectionsabc"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/enum"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/functools"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/graphlib"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/heapq"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/itertools"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/json"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/math"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/numbers"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/html"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/json"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/keyword"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/shlex"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/stringmod"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/textwrap"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/unicodedata"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/typing"
	_ "github.com/periscope/periscope/sandbox/internal/stdlib/operator"
)
