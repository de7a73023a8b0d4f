package mcpserver

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Listen opens HOST:PORT, :PORT or PORT for [ServeHTTP]. Without a token, no host means loopback, and any other is refused.
func Listen(address, token string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if token == "" && strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	if token == "" && !isLoopback(address) {
		return nil, errNeedsToken(address)
	}
	return net.Listen("tcp", address)
}

func errNeedsToken(address string) error {
	return fmt.Errorf("%s is not loopback, so serving it needs a token", address)
}

// isLoopback takes a host, with or without a port. It looks no name up.
func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// guard keeps out web pages, which can send to loopback, and can make their own name lead there.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		scheme, given, _ := strings.Cut(request.Header.Get("Authorization"), " ")
		switch {
		case token == "" && !isLoopback(request.Host):
			http.Error(w, "the Host header must name loopback", http.StatusForbidden)
		case !hasOwnOrigin(request):
			http.Error(w, "the Origin header names another site", http.StatusForbidden)
		case token != "" && (!strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "the header Authorization must be Bearer and the server's token", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, request)
		}
	})
}

func hasOwnOrigin(request *http.Request) bool {
	text := request.Header.Get("Origin")
	origin, err := url.Parse(text)
	return text == "" || err == nil && (strings.EqualFold(origin.Host, request.Host) || isLoopback(origin.Host) && isLoopback(request.Host))
}
