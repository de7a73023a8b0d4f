package wtf8

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSurrogatesSurviveAndStayApart(t *testing.T) {
	runes := []rune{'a', 0xd7ff, 0xd83d, 0xde00, 0xfffd, 0x1f600, 0xdfff}
	text := String(runes...)
	assert.Equal(t, "a\ud7ff\xed\xa0\xbd\xed\xb8\x80\ufffd\U0001f600\xed\xbf\xbf", text)
	assert.Equal(t, runes, Runes(text))
	assert.Equal(t, len(runes), Count(text))
	assert.Equal(t, 4, IndexSurrogate(text))
	last, size := DecodeLast(text)
	assert.Equal(t, []int{0xdfff, 3}, []int{int(last), size})
	assert.Equal(t, "A"+text[1:], Around(text, strings.ToUpper))
	assert.Equal(t, "a\ud7ff\\ud83d\\ude00\ufffd\U0001f600\\udfff", Escape(text))
}

func TestBrokenBytesAreNoSurrogates(t *testing.T) {
	for _, text := range []string{"\xed", "\xed\xa0", "\xed\xa0a", "\xed\x9f\xbf"} {
		assert.Equal(t, -1, IndexSurrogate(text), "%q", text)
		assert.Equal(t, []rune(text), Runes(text), "%q", text)
	}
}
