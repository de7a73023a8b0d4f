package sandbox

import (
	"encoding/json"
	"flag"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// checkSeeded draws the same cases on every run, unless -rapid.seed asks for others.
func checkSeeded(t *testing.T, property func(t *rapid.T, printed func(source string) string)) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	session := open(t, Config{InProcess: true})
	rapid.Check(t, func(t *rapid.T) {
		property(t, func(source string) string {
			result, err := session.Run(t.Context(), source)
			require.NoError(t, err)
			require.Nil(t, result.Error)
			return result.Stdout
		})
	})
}

func jsonValues(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.Int64().AsAny(), rapid.Float64().AsAny(), rapid.String().AsAny(),
	}
	if depth > 0 {
		inner := jsonValues(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 4).AsAny(), rapid.MapOfN(rapid.String(), inner, 0, 4).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestJSONKeepsEveryValueInEveryStyle(t *testing.T) {
	styles := []string{"", "indent=2", "ensure_ascii=False", "sort_keys=True, separators=(',', ':')", "cls=json.JSONEncoder, indent=''"}
	checkSeeded(t, func(t *rapid.T, printed func(string) string) {
		text, err := json.Marshal(jsonValues(3).Draw(t, "value"))
		require.NoError(t, err)
		style := rapid.SampledFrom(styles).Draw(t, "style")
		require.JSONEq(t, string(text), printed(fmt.Sprintf("print(json.dumps(json.loads(%+q), %s))", text, style)))
	})
}

func TestJSONAcceptsWhatGoAccepts(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"[", "]", "{", "}", `"é"`, `"`, ":", ",", " ", "\n", "0", "1", "-", ".", "e", `\`, "u00e9", "null"})
	checkSeeded(t, func(t *rapid.T, printed func(string) string) {
		text := `{"a": [1.5, "b", {}]}`
		at := rapid.IntRange(0, len(text)).Draw(t, "at")
		text = text[:at] + pieces.Draw(t, "piece") + text[rapid.IntRange(at, min(at+2, len(text))).Draw(t, "resume"):]
		source := fmt.Sprintf("try:\n json.loads(%+q)\n print('true')\nexcept json.JSONDecodeError:\n print('false')", text)
		require.Equal(t, strconv.FormatBool(json.Valid([]byte(text)))+"\n", printed(source), text)
	})
}
