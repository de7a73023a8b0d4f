package summary

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryLineIsFoundByItsWholeName(t *testing.T) {
	for line := range strings.Lines(strings.TrimPrefix(lines, "\n")) {
		name, sentence, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		assert.NotEmpty(t, sentence, name)
		assert.Equal(t, sentence, Of(name), name)
	}
	assert.NotEmpty(t, Of("len"))
	assert.Empty(t, Of("le"))
}
