//go:build unix

package sandbox

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSurrogatesLeaveTheSandboxAsEscapes(t *testing.T) {
	var sent json.RawMessage
	echo := Function{Name: "echo", Kind: Untimed, Start: func(call Call) (Work, error) {
		sent = call.Args
		return func(context.Context) (json.RawMessage, error) { return call.Args, nil }, nil
	}}
	session := open(t, Config{Functions: []Function{echo}})
	assert.Equal(t, "True", valueOf(t, session, `(await echo("é\udc80")) == ["é\udc80"]`))
	assert.Equal(t, `["é\udc80"]`, string(sent))

	assert.Equal(t, `a\udc80`, run(t, session, `raise ValueError("a\udc80")`).Error.Message)
	assert.Equal(t, "UnicodeEncodeError", run(t, session, `print("\udc80")`).Error.Type)
	assert.Equal(t, "\\udc80\n", run(t, session, `import sys; print("\udc80", file=sys.stderr)`).Stderr)
	assert.Equal(t, "?\n", run(t, session, `sys.stdout.reconfigure(errors="replace"); print("\udc80")`).Stdout)
}
