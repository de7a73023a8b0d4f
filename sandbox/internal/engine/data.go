package engine

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/json"
)

// setInputs makes variables of the session's inputs, the first time, and then of the snippet's own.
func (env *environment) setInputs() {
	if !env.hasInputs {
		env.setVariables(env.config.Inputs)
		env.hasInputs = true
	}
	env.setVariables(env.host.Inputs())
}

func (env *environment) setVariables(object []byte) {
	if object != nil {
		env.globals.Update(env.thread, json.Decode(env.thread, string(object)).(*o.Dict))
	}
}

// longestReprPerByte bounds a repr by its JSON: a character of one byte there is at most \xNN here.
const longestReprPerByte = 4

// dataOf gives a final value as JSON, or nil unless it is plain data within the output limit.
func (env *environment) dataOf(value o.Value, repr string) (data []byte) {
	if limit := env.config.Limits.Output; len(repr) <= longestReprPerByte*limit {
		env.thread.Try(func() {
			if text := json.EncodePlain(env.thread, value); len(text) <= limit {
				data = []byte(text)
			}
		})
	}
	return data
}
