package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/periscope/periscope/sandbox"
)

// plainJSON gives a line, in which <, > and & stay as they are.
func plainJSON[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// ask puts a question of the host's own through the replay and the recording, and stores its answer.
func ask[Answer any](ctx context.Context, h *Host, call sandbox.Call, answer *Answer, live func(context.Context) (Answer, error)) error {
	work, _, err := h.route(routedCall{Call: call}, func(ctx context.Context) (json.RawMessage, error) {
		answer, err := live(ctx)
		if err != nil {
			return nil, err
		}
		return plainJSON(answer)
	})
	var result json.RawMessage
	if err == nil {
		result, err = work(ctx)
	}
	if recorded, isRecorded := errors.AsType[*sandbox.Exception](err); isRecorded {
		return errors.New(recorded.Message)
	}
	if err == nil && json.Unmarshal(result, answer) != nil {
		return fmt.Errorf("the replay file's result for %s has the wrong form", call.Name)
	}
	return err
}
