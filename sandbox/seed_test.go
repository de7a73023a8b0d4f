package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSeedFixesEveryRandomSource(t *testing.T) {
	for _, draw := range []string{
		"random.random()", "random.Random().random()", "random.SystemRandom().random()", "uuid.uuid4()", "secrets.token_hex()",
	} {
		drawn := func(seed *int64) string {
			return valueOf(t, open(t, Config{Seed: seed}), "import random, secrets, uuid\n"+draw)
		}
		first := drawn(new(int64(1)))
		assert.Equal(t, first, drawn(new(int64(1))), draw)
		assert.NotEqual(t, first, drawn(new(int64(2))), draw)
		assert.NotEqual(t, drawn(nil), drawn(nil), draw)
	}
}
