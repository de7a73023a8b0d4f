package search

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// exaService turns Exa's many ways of saying no into faults. The advice depends on whether a key was sent.
type exaService struct {
	service
	hasKey bool
}

// isFreeLimitNotice looks only at the start: a page about the limit may quote it.
func isFreeLimitNotice(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "You've hit Exa's free MCP rate limit")
}

func (s exaService) rateLimited() *fault {
	if s.hasKey {
		return newFault(reasonRateLimited, "Exa's rate limit is reached, although a key was sent. Search less often, or check the plan of the key in EXA_API_KEY.")
	}
	return newFault(reasonRateLimited, "Exa's free rate limit is reached; no key was sent. Set EXA_API_KEY to lift it, or try again later.")
}

func (s exaService) sessionLost() *fault {
	failed := newFault(reasonUnavailable, "Exa ended the session. Try again.")
	failed.isSessionLost, failed.canRetry = true, true
	return failed
}

// refused explains a status that Exa gave, whether over HTTP or inside a tool's error text.
func (s exaService) refused(status int) *fault {
	switch {
	case status == http.StatusTooManyRequests:
		return s.rateLimited()
	case status == http.StatusUnauthorized && s.hasKey:
		return newFault(reasonUnauthorized, "Exa refused the key that was sent (status 401). Check EXA_API_KEY.")
	case status == http.StatusUnauthorized:
		return newFault(reasonUnauthorized, "Exa wants a key, and none was sent (status 401). Set EXA_API_KEY.")
	case status == http.StatusForbidden:
		return newFault(reasonBlocked, "Exa forbids this request (status 403): the plan or the key's permissions don't cover it, or its content policy refuses it. Change the request, or check the plan of the key in EXA_API_KEY.")
	case status == http.StatusPaymentRequired:
		return newFault(reasonNoCredit, "The Exa account has no credit left (status 402). Add credit, or set another EXA_API_KEY.")
	}
	return s.statusFault(status)
}

// httpFault quotes only a JSON-RPC message from the body: the rest is HTML from some proxy.
func (s exaService) httpFault(response *http.Response, body []byte) *fault {
	var reply struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &reply)
	if response.StatusCode == http.StatusTooManyRequests || isFreeLimitNotice(reply.Error.Message) {
		return s.rateLimited().waitAsAsked(response.Header)
	}
	if response.StatusCode == http.StatusForbidden && reply.Error.Message == "" {
		return s.statusFault(response.StatusCode) // It never reached Exa.
	}
	failed := s.refused(response.StatusCode).because(reply.Error.Message)
	if response.StatusCode >= 500 {
		failed.canRetry = true
		return failed.waitAsAsked(response.Header)
	}
	return failed
}

func (s exaService) rpcFault(refusal *jsonrpc.Error) *fault {
	text := strings.ToLower(refusal.Message)
	isInvalid := refusal.Code == jsonrpc.CodeInvalidParams
	namesMissingTool := strings.Contains(text, "unknown tool") ||
		strings.Contains(text, "tool ") && (strings.HasSuffix(text, " not found") || strings.HasSuffix(text, " disabled"))
	var failed *fault
	switch {
	case isFreeLimitNotice(refusal.Message):
		return s.rateLimited()
	case refusal.Code == jsonrpc.CodeMethodNotFound || isInvalid && namesMissingTool:
		failed = newFault(reasonUnsupported, "The server lacks Exa's search tools. Check EXA_MCP_URL if it is set.")
	case isInvalid || refusal.Code == jsonrpc.CodeInvalidRequest || refusal.Code == jsonrpc.CodeParseError:
		failed = newFault(reasonBadRequest, "Exa refused the request (JSON-RPC error %d). Change the query or its options.", refusal.Code)
	default:
		failed = newFault(reasonUnavailable, "Exa is having trouble (JSON-RPC error %d). Try again later.", refusal.Code)
	}
	return failed.because(refusal.Message)
}

// toolFault reads the text of an isError result: "MCP error <code>: …", "<tool> error (<status>): …" or
// "<tool> error: …". None is retried, because Exa has already retried its own 5xx twice.
func (s exaService) toolFault(text string) *fault {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\nTimestamp:")
	label, message, _ := strings.Cut(text, ": ")
	if label == "Error fetching URL(s)" {
		return pageFault(message)
	}
	if number, ok := strings.CutPrefix(label, "MCP error "); ok {
		if code, err := strconv.ParseInt(number, 10, 64); err == nil {
			return s.rpcFault(&jsonrpc.Error{Code: code, Message: message})
		}
	}
	if _, number, ok := strings.Cut(label, " error ("); ok {
		if status, err := strconv.Atoi(strings.TrimSuffix(number, ")")); err == nil {
			return s.refused(status).because(message)
		}
	}
	if lower := strings.ToLower(text); strings.Contains(lower, "timeout") || strings.Contains(lower, "timed out") {
		return newFault(reasonTimeout, "Exa gave up on the search. Try again, or ask for fewer results.").because(text)
	}
	return newFault(reasonUnavailable, "Exa could not run the search. Try again later.").because(text)
}
