package search

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The values of Failure.Reason. Programs branch on them, so they never change.
const (
	reasonBadRequest   = "bad_request"
	reasonRateLimited  = "rate_limited"
	reasonUnauthorized = "unauthorized"
	reasonNoCredit     = "no_credit"
	reasonBlocked      = "blocked"
	reasonUnsupported  = "unsupported"
	reasonNotFound     = "not_found"
	reasonUnavailable  = "unavailable"
	reasonNetwork      = "network"
	reasonTimeout      = "timeout"
	reasonCancelled    = "cancelled"
	reasonRedirect     = "redirect"
	reasonTooLarge     = "too_large"
	reasonBadReply     = "bad_reply"
)

const (
	// 100 hits of 51,200 characters are 5 MiB in ASCII, and 15 MiB at three bytes a character.
	maxReplyBytes  = 16 << 20
	maxDetailBytes = 300
	// A longer Retry-After is reported, not waited out.
	maxRetryWait = 5 * time.Second
)

// A fault is a Failure in the making.
type fault struct {
	reason  string
	message string // our words: what happened, and what to do
	detail  string // the other side's words, not yet scrubbed or cut

	canRetry      bool
	retryAfter    time.Duration
	neverSent     bool // no connection was made, so the service counted nothing
	isSessionLost bool // the MCP session must be opened again
}

func (f *fault) Error() string { return f.message }

func newFault(reason, format string, args ...any) *fault {
	return &fault{reason: reason, message: fmt.Sprintf(format, args...)}
}

func (f *fault) because(detail string) *fault {
	f.detail = detail
	return f
}

// failure scrubs before it cuts, because half a key is no longer recognised.
func (f *fault) failure(secrets *strings.Replacer) *Failure {
	message := secrets.Replace(f.message)
	if detail, wasCut := TruncateText(secrets.Replace(oneLine(f.detail)), 0, maxDetailBytes); wasCut {
		message += " Detail: " + detail + "…"
	} else if detail != "" {
		message += " Detail: " + detail
	}
	return &Failure{Message: message, Reason: f.reason}
}

// oneLine collapses whitespace. Control characters count as whitespace, since warnings reach terminals.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// A service holds the names that messages need.
type service struct {
	name, urlSetting, timeoutSetting string
}

func (s service) cancelled(ctx context.Context) *fault {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return newFault(reasonTimeout, "The caller's deadline passed before %s answered.", s.name)
	}
	return newFault(reasonCancelled, "The search was cancelled before %s answered.", s.name)
}

// within runs one request under its own time limit. When time ran out or the caller left,
// that is the fault, whatever broken read it showed up as.
func within[T any](ctx context.Context, s service, limit time.Duration, request func(context.Context) (T, *fault)) (T, *fault) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	value, failed := request(timed)
	switch {
	case failed == nil:
	case ctx.Err() != nil:
		failed = s.cancelled(ctx)
	case timed.Err() != nil:
		failed = newFault(reasonTimeout, "%s did not answer within %s. Try again, or raise %s.", s.name, limit, s.timeoutSetting)
	}
	return value, failed
}

// broken explains an error from sending a request or reading its reply.
func (s service) broken(err error) *fault {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return newFault(reasonTooLarge, "%s's reply is over %d MiB. Ask for fewer results.", s.name, maxReplyBytes>>20)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	failed := newFault(reasonNetwork, "Cannot reach %s. Check the network connection, any proxy, and %s if it is set.", s.name, s.urlSetting)
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		failed.neverSent = operation.Op == "dial" || operation.Op == "proxyconnect"
	}
	return failed.because(err.Error())
}

func (s service) unreadable(detail string) *fault {
	return newFault(reasonBadReply, "%s's reply is in no format that Periscope knows. Check %s if it is set, and any proxy.", s.name, s.urlSetting).because(detail)
}

// statusFault explains the statuses that mean the same for every service.
func (s service) statusFault(status int) *fault {
	switch {
	case status >= 500:
		return newFault(reasonUnavailable, "%s is having trouble (status %d). Try again later.", s.name, status)
	case status == http.StatusForbidden:
		return newFault(reasonBlocked, "%s, or a firewall on the way, blocked the request (status 403). Try from another network.", s.name)
	case status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || status == http.StatusRequestURITooLong:
		return newFault(reasonBadRequest, "%s refused the request (status %d). Change the query or its options.", s.name, status)
	case status >= 300 && status < 400:
		return newFault(reasonRedirect, "%s answered with a redirect (status %d), which is never followed. Set %s to the final address, usually https.", s.name, status, s.urlSetting)
	}
	return newFault(reasonBadReply, "%s answered with status %d. Check %s if it is set.", s.name, status, s.urlSetting)
}

// boundedBody fails with an [http.MaxBytesError] past maxReplyBytes, counted after decompression.
func boundedBody(response *http.Response) io.Reader {
	return http.MaxBytesReader(nil, response.Body, maxReplyBytes)
}

// retryAfter reads the header in either of its forms, seconds or a date.
func retryAfter(header http.Header) (wait time.Duration, isGiven bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0), true
	}
	return 0, false
}

// waitAsAsked applies a Retry-After to a fault that time can heal.
func (f *fault) waitAsAsked(header http.Header) *fault {
	if wait, isGiven := retryAfter(header); isGiven {
		f.retryAfter, f.canRetry = wait, wait <= maxRetryWait
		f.message += fmt.Sprintf(" The service asks for a wait of %d s.", int64(wait.Round(time.Second)/time.Second))
	}
	return f
}
