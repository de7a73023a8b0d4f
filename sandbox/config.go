package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

// The defaults of Limits.
const (
	DefaultTimeout   = 30 * time.Second
	DefaultMemory    = 256 << 20
	DefaultMaxOutput = 64 << 10
	DefaultMaxWait   = 180 * time.Second
)

const (
	// Larger limits are lowered to these, so that sums of them cannot overflow.
	largestTimeout = 10 * 365 * 24 * time.Hour
	largestMemory  = 1 << 44
	largestOutput  = 256 << 20
)

// Config describes a session. The zero value grants nothing, and runs a worker under the default limits.
type Config struct {
	// Functions and Files are all that a snippet can reach.
	Functions []Function
	// Files is the tree that file functions and imports see. With nil there is none.
	Files FileSystem
	// Absent maps a name that is not granted to the hint that its NameError carries.
	Absent map[string]string
	// Advice goes into the errors for what no snippet can reach.
	Advice Advice
	// Inputs are variables that the session starts with, and has again after a Reset or a lost worker.
	Inputs map[string]json.RawMessage
	Limits Limits
	// InProcess runs snippets in this process, with no heap watchdog and no hard limits. It is for trusted code.
	InProcess bool
	// WorkerPath names the worker's program, which must import this package. The default is the running one.
	WorkerPath string
	// Spare, unless nil, supplies the session's workers. Sessions may share one.
	Spare *Spare
	// Seed fixes random and uuid; nil leaves them unpredictable.
	Seed *int64
	// Now fixes the clock; nil leaves it real.
	Now *time.Time

	// isPlain turns the interpreter's shortcuts off. Only tests can set it.
	isPlain bool
}

func (l Limits) withDefaults() (Limits, error) {
	switch {
	case l.Timeout < 0:
		return l, fmt.Errorf("the time limit is negative: %v", l.Timeout)
	case l.Memory < 0:
		return l, fmt.Errorf("the memory limit is negative: %d", l.Memory)
	case l.MaxOutput < 0:
		return l, fmt.Errorf("the output limit is negative: %d", l.MaxOutput)
	case l.MaxWait < 0:
		return l, fmt.Errorf("the limit on waiting is negative: %v", l.MaxWait)
	}
	return Limits{
		Timeout:   min(cmp.Or(l.Timeout, DefaultTimeout), largestTimeout),
		Memory:    min(cmp.Or(l.Memory, DefaultMemory), largestMemory),
		MaxOutput: min(cmp.Or(l.MaxOutput, DefaultMaxOutput), largestOutput),
		MaxWait:   min(cmp.Or(l.MaxWait, DefaultMaxWait), largestTimeout),
	}, nil
}

func indexFunctions(functions []Function) (map[string]Function, error) {
	byName := make(map[string]Function, len(functions))
	for i, function := range functions {
		_, isTaken := byName[function.Name]
		switch {
		case function.Name == "":
			return nil, fmt.Errorf("host function %d has no name", i)
		case isTaken:
			return nil, fmt.Errorf("two host functions are named %q", function.Name)
		case function.Start == nil:
			return nil, fmt.Errorf("host function %q has no Start", function.Name)
		case function.Kind > Group:
			return nil, fmt.Errorf("host function %q has the unknown kind %d", function.Name, function.Kind)
		}
		byName[function.Name] = function
	}
	return byName, nil
}

// forEngine returns the plain data of c, sharing nothing with it.
func (c Config) forEngine(limits Limits) engine.Config {
	config := engine.Config{
		IsPlain:   c.isPlain,
		Functions: make([]engine.Function, len(c.Functions)),
		Absent:    maps.Clone(c.Absent),
		Limits:    engine.Limits{Time: limits.Timeout, Wait: limits.MaxWait, Memory: limits.Memory, Output: limits.MaxOutput},
		Advice:    c.Advice,
	}
	for i, function := range c.Functions {
		config.Functions[i] = engine.Function{Name: function.Name, Doc: function.Doc, Kind: function.Kind}
	}
	if c.Seed != nil {
		config.Seed = new(*c.Seed)
	}
	if c.Now != nil {
		config.Now = new(*c.Now)
	}
	return config
}
