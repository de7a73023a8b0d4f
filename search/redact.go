package search

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"
)

const redacted = "REDACTED"

// RedactEndpoint makes a URL safe to show. It hides the user, the password and every query value
// but Exa's "tools" and "defaultSearchType", and drops the fragment. Text that is no URL is hidden whole.
func RedactEndpoint(endpoint string) string {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Host == "" {
		return redacted
	}
	if parsed.User != nil {
		parsed.User = url.User(redacted)
	}
	parsed.Fragment = ""
	pairs := strings.FieldsFunc(parsed.RawQuery, func(r rune) bool { return r == '&' || r == ';' })
	for i, pair := range pairs {
		switch name, value, hasValue := strings.Cut(pair, "="); {
		case !hasValue:
			pairs[i] = redacted
		case name != "tools" && name != "defaultSearchType":
			pairs[i] = name + "=" + redacted
		case strings.Contains(value, "="): // A key joined on with a second "?".
			pairs[i] = name + "=" + redacted
		}
	}
	parsed.RawQuery = strings.Join(pairs, "&")
	return parsed.String()
}

// isKeyParameter accepts exaApiKey and its likely misspellings, so that none stays in a request's URL.
func isKeyParameter(name string) bool {
	name = strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
	return name == "exaapikey" || name == "apikey"
}

func keyInURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	query := parsed.Query()
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(query))) {
		if isKeyParameter(name) && query.Get(name) != "" {
			return query.Get(name)
		}
	}
	return ""
}

// newScrubber returns a replacer that hides each of config's secrets, in the spellings that a server may echo.
func newScrubber(config Config) *strings.Replacer {
	var spellings []string
	for _, secret := range slices.Concat([]string{config.ExaKey}, secretsInURL(config.ExaURL), secretsInURL(config.ArxivURL)) {
		if secret != "" {
			spellings = append(spellings, secret, url.QueryEscape(secret), url.PathEscape(secret),
				strings.ReplaceAll(secret, " ", "+"),  // as written in a URL
				strings.ReplaceAll(secret, "/", `\/`), // as some JSON encoders write it
			)
		}
	}
	// Longest first, so that a secret that starts with another is hidden whole.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, redacted)
	}
	return strings.NewReplacer(pairs...)
}

func secretsInURL(address string) []string {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var secrets []string
	if parsed.User != nil {
		password, _ := parsed.User.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(parsed.User.Username() + ":" + password))
		secrets = append(secrets, cmp.Or(password, parsed.User.Username()), basic)
	}
	for name, values := range parsed.Query() {
		isPartOfName := func(word string) bool { return strings.Contains(strings.ToLower(name), word) }
		if slices.ContainsFunc([]string{"key", "token", "secret", "password"}, isPartOfName) {
			secrets = append(secrets, values...)
		}
	}
	return secrets
}
