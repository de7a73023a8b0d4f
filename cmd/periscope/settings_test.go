package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{"4096": 4096, "64KiB": 64 << 10, "1.5 gib": 3 << 29, "2M": 2 << 20, "2MB": 2_000_000, "7B": 7} {
		got, err := parseSize(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "0", "-1", "MiB", "1,5M", "1Mi", "1TB", "NaN", "inf", "1e30"} {
		_, err := parseSize(text)
		assert.Error(t, err, text)
	}
}

func TestMemoryWithoutAUnit(t *testing.T) {
	_, err := parseMemory("512")
	assert.ErrorContains(t, err, "only 512 bytes")
	size, err := parseMemory("268435456")
	assert.NoError(t, err)
	assert.EqualValues(t, 256<<20, size)
}

func TestParseTime(t *testing.T) {
	for _, text := range []string{"1970-01-02", "1970-01-02 00:00", "1970-01-02T00:00:00Z", "1970-01-02T01:00:00+01:00", "1970-01-02T00:00:00.000"} {
		got, err := parseTime(text)
		assert.NoError(t, err, text)
		assert.EqualValues(t, 24*60*60, got.Unix(), text)
	}
	_, err := parseTime("01/02/1970")
	assert.Error(t, err)
}
