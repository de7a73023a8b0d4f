package search_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
)

type environment map[string]string

func (e environment) get(name string) string { return e[name] }

func TestDefaultSettings(t *testing.T) {
	config, err := search.ConfigFromEnv(environment{"EXA_API_KEY": " ", "EXA_MCP_MAX_BYTES": ""}.get)
	require.NoError(t, err)
	assert.Equal(t, search.Settings{
		Endpoint: "https://mcp.exa.ai/mcp", TimeoutMS: 30_000, MaxBytes: 51_200, MaxLines: 2000, ArxivEndpoint: "https://export.arxiv.org/api/query",
	}, search.EffectiveConfig(config))
}

func TestEverySetting(t *testing.T) {
	env := environment{
		"EXA_API_KEY": "first\n", "EXA_MCP_API_KEY": "second", "EXA_MCP_URL": "http://127.0.0.1/first?exaApiKey=third",
		"EXA_MCP_TIMEOUT_MS": "1500", "EXA_MCP_MAX_BYTES": " 9 ", "EXA_MCP_MAX_LINES": "3", "ARXIV_API_URL": "http://127.0.0.1/q",
	}
	config, err := search.ConfigFromEnv(env.get)
	require.NoError(t, err)
	assert.Equal(t, search.Config{
		ExaKey: "first", ExaURL: env["EXA_MCP_URL"], ExaTimeout: 1500 * time.Millisecond, MaxBytes: 9, MaxLines: 3, ArxivURL: "http://127.0.0.1/q",
	}, config)
	assert.Equal(t, search.Settings{
		Endpoint: "http://127.0.0.1/REDACTED?exaApiKey=REDACTED", HasKey: true, TimeoutMS: 1500, MaxBytes: 9, MaxLines: 3, ArxivEndpoint: "http://127.0.0.1/q",
	}, search.EffectiveConfig(config))

	delete(env, "EXA_API_KEY")
	config, err = search.ConfigFromEnv(env.get)
	require.NoError(t, err)
	assert.Equal(t, "second", config.ExaKey)
	assert.True(t, search.EffectiveConfig(search.Config{ExaURL: env["EXA_MCP_URL"]}).HasKey)
}

func TestBadSettingsAreNamedAndSecretsAreNot(t *testing.T) {
	for name, values := range map[string][]string{
		"EXA_MCP_TIMEOUT_MS": {"30s", "0", "-1", "1.5", "99999999999"},
		"EXA_MCP_MAX_BYTES":  {"50k"},
		"EXA_MCP_MAX_LINES":  {"many"},
		"EXA_API_KEY":        {"hush hush", "hush\nhush", "“hush”"},
		"EXA_MCP_URL":        {"a.example/mcp?exaApiKey=hush", "ftp://a.example/hush", "http://:80/hush", "http://a b/hush", "http://a.example?exaApiKey=hush%zz"},
		"ARXIV_API_URL":      {"/api/query"},
	} {
		for _, value := range values {
			_, err := search.ConfigFromEnv(environment{name: value}.get)
			require.ErrorContains(t, err, name, value)
			assert.NotContains(t, err.Error(), "hush")
		}
	}
	_, err := search.ConfigFromEnv(environment{"EXA_MCP_MAX_LINES": "x", "ARXIV_API_URL": "y"}.get)
	assert.ErrorContains(t, err, "EXA_MCP_MAX_LINES")
	assert.ErrorContains(t, err, "ARXIV_API_URL")

	_, err = search.New(search.Config{MaxBytes: -1}, roundTripper(offline))
	assert.ErrorContains(t, err, "MaxBytes")
}

func TestRedactEndpoint(t *testing.T) {
	for endpoint, want := range map[string]string{
		"https://a.example/mcp":                           "https://a.example/mcp",
		"https://a.example/mcp?tools=a,b&exaApiKey=k&x=y": "https://a.example/mcp?tools=a,b&exaApiKey=REDACTED&x=REDACTED",
		"https://a.example/?tools=a;key=k&bare#key=k":     "https://a.example/?tools=a&key=REDACTED&REDACTED",
		"https://a.example/?tools=a?exaApiKey=k":          "https://a.example/?tools=REDACTED",
		"https://me:pw@a.example":                         "https://REDACTED@a.example",
		"a.example/mcp?exaApiKey=k":                       "REDACTED",
		"https://a b/?exaApiKey=k":                        "REDACTED",
	} {
		assert.Equal(t, want, search.RedactEndpoint(endpoint))
	}
}
