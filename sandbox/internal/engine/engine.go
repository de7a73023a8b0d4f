package engine

// Interpreter runs snippets one at a time, and keeps their variables.
type Interpreter struct{ config Config }

// New returns an interpreter with no variables.
func New(config Config) *Interpreter { return &Interpreter{config: config} }

// Run runs one snippet. It never panics.
func (i *Interpreter) Run(source string, host Host) Outcome {
	return Outcome{Status: Failed, Error: &Failure{Type: "NotImplementedError", Message: "no Python runs yet"}}
}

// Interrupt ends the running snippet at its next tick. Any goroutine may call it; Run forgets earlier calls.
func (i *Interpreter) Interrupt(reason Stop) {}

// Reset drops all variables. It must not be called during Run.
func (i *Interpreter) Reset() {}

// Complete returns the names and dotted attributes that extend prefix, sorted. It runs no Python.
func (i *Interpreter) Complete(prefix string) []string { return nil }

// Modules lists the modules that snippets can import, sorted.
func Modules() []string { return nil }
