package mcpclient

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func httpTransport(e entry, tap *tap) (mcp.Transport, error) {
	address, err := url.Parse(e.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return nil, errors.New("its url is not an http or https URL")
	}
	client := &http.Client{Transport: &headerWriter{address, e.Headers, tap}}
	if e.Type == "sse" {
		return &mcp.SSEClientTransport{Endpoint: e.URL, HTTPClient: client}, nil
	}
	return &mcp.StreamableClientTransport{Endpoint: e.URL, HTTPClient: client, MaxRetries: 1, MaxEventSize: maxMessage}, nil
}

// headerWriter sends the entry's headers to its own server, and to none that a redirect names.
type headerWriter struct {
	address *url.URL
	headers map[string]string
	tap     *tap
}

func (w *headerWriter) RoundTrip(request *http.Request) (*http.Response, error) {
	const versionHeader = "Mcp-Protocol-Version"
	request = request.Clone(request.Context())
	if request.URL.Scheme == w.address.Scheme && request.URL.Host == w.address.Host {
		for name, value := range w.headers {
			request.Header.Set(name, value)
		}
	}
	// Behind the tap, the SDK's transport is never told the version.
	if version := w.tap.version.Load(); version != nil && request.Header.Get(versionHeader) == "" {
		request.Header.Set(versionHeader, *version)
	}
	return http.DefaultTransport.RoundTrip(request)
}
