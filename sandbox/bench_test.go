package sandbox

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func benchmarkSnippet(b *testing.B, config Config, source string) {
	config.Functions = []Function{function("fact", Untimed, returning(`{"branch": "main"}`))}
	session := open(b, config)
	valueOf(b, session, source)
	b.ReportAllocs()
	for b.Loop() {
		if result, err := session.Run(b.Context(), source); err != nil || result.Error != nil {
			b.Fatal(err, result.Error)
		}
	}
}

func BenchmarkWarmWorker(b *testing.B)      { benchmarkSnippet(b, Config{}, "1+1") }
func BenchmarkWarmWorkerPrint(b *testing.B) { benchmarkSnippet(b, Config{}, "print(1+1)") }
func BenchmarkWarmWorkerCall(b *testing.B)  { benchmarkSnippet(b, Config{}, "fact()") }
func BenchmarkWarmInProcess(b *testing.B)   { benchmarkSnippet(b, Config{InProcess: true}, "1+1") }

func benchmarkNewSession(b *testing.B, config Config) {
	b.ReportAllocs()
	for b.Loop() {
		session, err := NewSession(config)
		require.NoError(b, err)
		if result, err := session.Run(b.Context(), "1+1"); err != nil || result.Error != nil {
			b.Fatal(err, result.Error)
		}
		session.Close()
	}
}

func BenchmarkNewWorker(b *testing.B)    { benchmarkNewSession(b, Config{}) }
func BenchmarkNewInProcess(b *testing.B) { benchmarkNewSession(b, Config{InProcess: true}) }
