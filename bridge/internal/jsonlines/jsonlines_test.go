package jsonlines

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadTakesWhatEditorsSaveAndCrashesLeave(t *testing.T) {
	for text, want := range map[string]string{
		"{}\n\n [1] \n":                "1 {}; 3 [1]; torn 0",
		"\uFEFF{}\r\n\uFEFF{}":         "1 {}; 2 {}; torn 0",
		"{}\r[]\r":                     "1 {}; 1 []; torn 0",
		"\xff\xfe{\x00}\x00\n\x00":     "1 {}; torn 0",
		"{}\n{\"a\": \"cut":            "1 {}; torn 2",
		"{}\n\x00\x00":                 "1 {}; torn 2",
		"{\"cut, but not last\n{}\n":   "1 {\"cut, but not last; 2 {}; torn 0",
		"{}\n{wrong, and so not torn}": "1 {}; 2 {wrong, and so not torn}; torn 0",
	} {
		got := ""
		torn, err := Read(strings.NewReader(text), func(number int, line []byte) error {
			got += fmt.Sprintf("%d %s; ", number, line)
			return nil
		})
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%storn %d", got, torn))
	}
}

func TestReadStopsAtTheFirstLineThatIsRefused(t *testing.T) {
	refusal, count := errors.New("refused"), 0
	_, err := Read(strings.NewReader("1\n2\n"), func(int, []byte) error { count++; return refusal })
	assert.Equal(t, refusal, err)
	assert.Equal(t, 1, count)
}
