package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/periscope/periscope/sandbox"
)

// ask puts a question of the host's own through the replay and the recording, and stores its answer.
func ask[Answer any](ctx context.Context, h *Host, name string, args json.RawMessage, answer *Answer, live func(context.Context) (Answer, error)) error {
	work, _, err := h.route(sandbox.Call{Name: name, Args: args}, func(ctx context.Context) (json.RawMessage, error) {
		answer, err := live(ctx)
		if err != nil {
			return nil, err
		}
		var result bytes.Buffer
		encoder := json.NewEncoder(&result)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(answer)
		return result.Bytes(), err
	}, "")
	var result json.RawMessage
	if err == nil {
		result, err = work(ctx)
	}
	if recorded, isRecorded := errors.AsType[*sandbox.Exception](err); isRecorded {
		return errors.New(recorded.Message)
	}
	if err == nil && json.Unmarshal(result, answer) != nil {
		return fmt.Errorf("the replay file's result for %s has the wrong form", name)
	}
	return err
}
