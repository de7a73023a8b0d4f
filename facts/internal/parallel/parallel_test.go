package parallel

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMapVisitsEachItemOnceAndKeepsTheirOrder(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		items, want := make([]int, count), make([]int, count)
		for i := range items {
			items[i], want[i] = i, 2*i
		}
		var visits atomic.Int64
		assert.Equal(t, want, Map(items, func(n int) int { visits.Add(1); return 2 * n }))
		assert.EqualValues(t, count, visits.Load())
	}
}
