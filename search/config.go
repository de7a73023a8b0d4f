package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	defaultExaURL     = "https://mcp.exa.ai/mcp"
	defaultArxivURL   = "https://export.arxiv.org/api/query"
	defaultExaTimeout = 30 * time.Second
	defaultMaxBytes   = 50 << 10
	defaultMaxLines   = 2000
)

// Config sets up a Client. A zero field takes its default.
type Config struct {
	// ExaKey is sent in a header. Without one, a key in ExaURL is used, or else Exa's free tier.
	ExaKey string `json:"-"`
	// ExaURL is the MCP endpoint; by default Exa's hosted server.
	ExaURL string
	// ExaTimeout bounds each request to Exa; by default 30 s.
	ExaTimeout time.Duration
	// MaxBytes and MaxLines bound the excerpts of one Exa result together; by default 51,200 and 2,000.
	MaxBytes, MaxLines int
	// ArxivURL is the query endpoint; by default arXiv's own.
	ArxivURL string
}

// Settings is a Config with its defaults filled in and its secrets left out, safe to show.
type Settings struct {
	Endpoint      string `json:"endpoint"`
	HasKey        bool   `json:"has_key"`
	TimeoutMS     int    `json:"timeout_ms"`
	MaxBytes      int    `json:"max_bytes"`
	MaxLines      int    `json:"max_lines"`
	ArxivEndpoint string `json:"arxiv_endpoint"`
}

// ConfigFromEnv reads the settings through getenv, usually [os.Getenv]. A blank one is unset.
// The error names every bad setting.
func ConfigFromEnv(getenv func(string) string) (Config, error) {
	var problems []error
	text := func(name string) string { return strings.TrimSpace(getenv(name)) }
	count := func(name string) int {
		if text(name) == "" {
			return 0
		}
		n, err := strconv.ParseInt(text(name), 10, 32)
		if err != nil || n < 1 {
			problems = append(problems, fmt.Errorf("%s must be a whole number from 1 to %d, not %q", name, math.MaxInt32, text(name)))
			return 0
		}
		return int(n)
	}
	config := Config{
		ExaKey:     cmp.Or(text("EXA_API_KEY"), text("EXA_MCP_API_KEY")),
		ExaURL:     text("EXA_MCP_URL"),
		ExaTimeout: time.Duration(count("EXA_MCP_TIMEOUT_MS")) * time.Millisecond,
		MaxBytes:   count("EXA_MCP_MAX_BYTES"),
		MaxLines:   count("EXA_MCP_MAX_LINES"),
		ArxivURL:   text("ARXIV_API_URL"),
	}
	if err := errors.Join(append(problems, config.withDefaults().check())...); err != nil {
		return Config{}, err
	}
	return config, nil
}

// EffectiveConfig says what a Client made from config would use, without the key.
func EffectiveConfig(config Config) Settings {
	config = config.withDefaults()
	secrets := newScrubber(config)
	return Settings{
		Endpoint:      secrets.Replace(RedactEndpoint(config.ExaURL)),
		HasKey:        config.ExaKey != "",
		TimeoutMS:     int(config.ExaTimeout.Milliseconds()),
		MaxBytes:      config.MaxBytes,
		MaxLines:      config.MaxLines,
		ArxivEndpoint: secrets.Replace(RedactEndpoint(config.ArxivURL)),
	}
}

func (c Config) withDefaults() Config {
	c.ExaURL = cmp.Or(c.ExaURL, defaultExaURL)
	c.ExaKey = cmp.Or(c.ExaKey, keyInURL(c.ExaURL))
	c.ExaTimeout = cmp.Or(c.ExaTimeout, defaultExaTimeout)
	c.MaxBytes = cmp.Or(c.MaxBytes, defaultMaxBytes)
	c.MaxLines = cmp.Or(c.MaxLines, defaultMaxLines)
	c.ArxivURL = cmp.Or(c.ArxivURL, defaultArxivURL)
	return c
}

// check quotes neither key nor URL: a mistyped URL can still hold a good key.
func (c Config) check() error {
	problems := []error{checkURL("EXA_MCP_URL", c.ExaURL), checkURL("ARXIV_API_URL", c.ArxivURL)}
	if strings.ContainsFunc(c.ExaKey, func(r rune) bool { return r <= ' ' || r > '~' }) {
		problems = append(problems, errors.New("the Exa key (EXA_API_KEY, EXA_MCP_API_KEY or exaApiKey in EXA_MCP_URL) must be printable ASCII without spaces"))
	}
	if c.ExaTimeout < 0 || c.MaxBytes < 0 || c.MaxLines < 0 {
		problems = append(problems, errors.New("ExaTimeout, MaxBytes and MaxLines must not be negative"))
	}
	return errors.Join(problems...)
}

func checkURL(setting, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return fmt.Errorf("%s must be a URL that starts with https:// or http:// and names a host", setting)
	}
	if _, err := url.ParseQuery(parsed.RawQuery); err != nil {
		return fmt.Errorf("%s has a malformed query: write %% as %%25 and ; as %%3B", setting)
	}
	return nil
}
