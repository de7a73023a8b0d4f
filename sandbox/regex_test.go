package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// sharedPatterns draws patterns that mean the same to Go and to Python. None matches an empty text,
// where the two differ.
func sharedPatterns(depth int) *rapid.Generator[string] {
	atoms := rapid.SampledFrom([]string{"a", "b", ".", "[ab]", "[^a]", `\w`, `\W`, `\d`, `\s`, `\bb`, `a\B`, "^a", "(?i:a)"})
	if depth == 0 {
		return atoms
	}
	inner := sharedPatterns(depth - 1)
	shapes := rapid.SampledFrom([]string{"%s%s", "(?:%s|%s)", "(%s)%s", "(?:%s)*%s", "(?:%s)*?%s", "%s(%s)?", "(?:%s){1,2}%s", "%s(?:%s)+?"})
	return rapid.OneOf(atoms, rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf(shapes.Draw(t, "shape"), inner.Draw(t, "left"), inner.Draw(t, "right"))
	}))
}

func TestRegexFindsWhatGoFinds(t *testing.T) {
	checkSeeded(t, func(t *rapid.T, printed func(string) string) {
		pattern, text := sharedPatterns(3).Draw(t, "pattern"), rapid.StringOfN(rapid.RuneFrom([]rune("aabbA1 \n")), 4, 16, -1).Draw(t, "text")
		want, err := json.Marshal(append([][]int{}, regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1)...))
		require.NoError(t, err)
		require.JSONEq(t, string(want), printed(fmt.Sprintf("print([list(sum(m.regs, ())) for m in re.finditer(%q, %q)])", pattern, text)))
	})
}

func TestRegexSplitsAtAnEscapedTextAsStrDoes(t *testing.T) {
	checkSeeded(t, func(t *rapid.T, printed func(string) string) {
		separator := rapid.StringN(1, 4, -1).Draw(t, "separator")
		text := strings.Join(rapid.SliceOfN(rapid.String(), 1, 4).Draw(t, "parts"), separator)
		want, err := json.Marshal(strings.Split(text, separator))
		require.NoError(t, err)
		require.JSONEq(t, string(want), printed(fmt.Sprintf("print(json.dumps(re.split(re.escape(%+q), %+q, flags=re.X)))", separator, text)))
	})
}

const backtracking = `re.match(r"(a|aa)+\1$", "a" * 80 + "b")`

func TestRegexThatBacktracksEndsAtTheTimeLimit(t *testing.T) {
	inBothModes(t, func(t *testing.T, config Config) {
		config.Limits.Timeout = 500 * time.Millisecond
		session := open(t, config)
		assert.Equal(t, StatusLimit, run(t, session, "kept = 1\n"+backtracking).Status)
		assert.Equal(t, "(1, ['a'])", valueOf(t, session, "kept, re.findall('a', 'ab')"))
	})
}

func TestRegexThatBacktracksCanBeCancelled(t *testing.T) {
	session := open(t, Config{})
	valueOf(t, session, "kept = 1")
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	start := time.Now()
	result, _ := session.Run(ctx, backtracking)
	assert.NotEqual(t, StatusOK, result.Status)
	assert.Less(t, time.Since(start), 10*time.Second)
	assert.Equal(t, "1", valueOf(t, session, "kept"))
}

func TestCancelledRegexesLeaveNothingRunning(t *testing.T) {
	session := open(t, Config{InProcess: true})
	for range 4 {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		result, _ := session.Run(ctx, `re.match("(a+)+$", "a"*60+"b")`)
		cancel()
		assert.Equal(t, cancelledType, result.Error.Type)
	}
	stacks := make([]byte, 1<<20)
	assert.NotContains(t, string(stacks[:runtime.Stack(stacks, true)]), "stdlib/re.")
}
