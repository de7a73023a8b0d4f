package object

import (
	"math"
	"reflect"
	"sync/atomic"
	"time"
	"weak"
)

// MaxDepth bounds the depth of data, and at first that of calls.
const MaxDepth = 1000

// Whatever the recursion limit, Go's stack stays under 128 MiB: a call that is not inline takes
// under 2 KiB of it, and a level of native recursion about 1 KiB.
const (
	mostRunsOfVM     = 25_000
	mostNativeLevels = 60_000
)

// nativeLevelsPerCall lets each Python call pass through a few native ones (a class, a cache,
// a sort) without using up the depth that is meant for data.
const nativeLevelsPerCall = 4

// Environment is what the engine lends to running code.
type Environment interface {
	Observer
	// Builtin finds a name that the globals lack, or returns nil. The place may be cached, if it is stable,
	// for as long as it holds a value.
	Builtin(name string, globals *Dict) (place *Value, isStable bool)
	// Import returns a standard module by its dotted name, whatever sys.modules holds, or raises ModuleNotFoundError.
	Import(name string) *Module
	// Imported returns a standard module if it has been loaded, or else nil.
	Imported(name string) *Module
	// ImportFor is __import__, for a statement in code.
	ImportFor(code *Code, request ImportRequest) Value
	// SearchPath is what sys.path starts as.
	SearchPath() []string
	// Modules is sys.modules: the modules imported so far.
	Modules() *Dict
	// Compile returns a function that runs source as eval or exec does. It raises SyntaxError.
	Compile(source, filename string, isExpression bool) func(globals *Dict, locals Value) Value
	// RunModule runs a file's top level. It raises SyntaxError.
	RunModule(source *Source, globals *Dict)
	// Write prints, past any redirection of sys.stdout.
	Write(text string, isStderr bool)
	// Warn adds a warning to the snippet's result.
	Warn(message string)
	// Advice says what the host offers instead of something outside the boundary, or "".
	Advice(reach Reach) string
	// MakeRoom interrupts the snippet if its heap can't take so many bytes more, even for a moment.
	MakeRoom(size int64)
	// Now is the clock, which the host may have fixed.
	Now() time.Time
	// Seed is the host's seed for randomness, or nil.
	Seed() *int64
	// TimeLeft is how long the snippet may still run.
	TimeLeft() time.Duration
	// Sleep blocks the running thread for the whole duration, which counts as the snippet's time.
	Sleep(duration time.Duration)
	// Block is Sleep for all threads.
	Block(duration time.Duration)
	// HasPendingCalls reports whether some Pending is not done yet.
	HasPendingCalls() bool
	// AwaitCalls blocks until some Pending is done, or atMost has passed. Zero only polls.
	AwaitCalls(atMost time.Duration)
}

// ImportRequest is what an import statement asks for.
type ImportRequest struct {
	Name string
	// Level counts the dots in front of Name.
	Level int
	// Names is what follows "from Name import".
	Names []string
}

// Forever is a wait with no bound of its own.
const Forever = time.Duration(math.MaxInt64)

// Thread is the state of one interpreter's running code. Only Interrupt is safe from other goroutines.
type Thread struct {
	calls
	stop           atomic.Uint32
	ticks          *Ticks // nil unless the snippet is taped
	RecursionLimit int
	// OnSpin is set while there are several threads, and OnDelete once a del could end a weak reference.
	OnSpin, OnDelete func()
	outermost        handling
	isAborting       bool
	escape           escape
	numbers          []uint64

	Env         Environment
	memoryLimit int64
	watched     []*Generator
	interned    map[string]*Str
	identities  identities
	// OnAsyncGeneratorStart, if set, is told of each async generator that may have cleanup to run.
	OnAsyncGeneratorStart func(generator Value)
	// OwnsProcess means that no other interpreter runs in this process.
	OwnsProcess bool
	// IsPlain turns off every cache, fusion and other shortcut, so that tests can check those against their absence.
	IsPlain bool
	// CompilesTraced is set, with IsPlain, while the traced twin of some code is compiled.
	CompilesTraced bool
	patches        []patch
	heapClasses    []weak.Pointer[Class]
	states         map[reflect.Type]any
}

// largestValue is 2³¹ values of 16 bytes, so that a position in any container fits the int32 of a table.
const largestValue = 32 << 30

// NewThread returns a thread that refuses single allocations over memoryLimit bytes.
func NewThread(env Environment, memoryLimit int64) *Thread {
	t := &Thread{Env: env, RecursionLimit: MaxDepth, memoryLimit: min(memoryLimit, largestValue)}
	t.handling = &t.outermost
	return t
}

// State returns the interpreter's own T, zero at first. Modules keep what is mutable there,
// never in a package variable.
func State[T any](t *Thread) *T {
	key := reflect.TypeFor[T]()
	state, ok := t.states[key].(*T)
	if !ok {
		if t.states == nil {
			t.states = map[reflect.Type]any{}
		}
		state = new(T)
		t.states[key] = state
	}
	return state
}

// Abort is the panic that ends a snippet, which Python cannot catch. It holds the reason given to Interrupt.
type Abort uint32

// Tick ends the snippet if it has been interrupted. It costs one load: call it in every loop
// whose length a snippet controls.
func (t *Thread) Tick() {
	if t.stop.Load() != 0 {
		t.slowTick()
	}
}

// Enter counts a level of native recursion, and ticks. where ends the RecursionError's message,
// as " in comparison" does. Pair it with Leave; no defer is needed, since Try restores the count.
func (t *Thread) Enter(where string) { t.enter(where, (*Thread).checkNesting) }

// enter lets Enter be inlined: Go counts the call of a parameter as cheap.
func (t *Thread) enter(where string, check func(*Thread, string)) {
	t.nesting++
	if t.nesting > MaxDepth || t.stop.Load() != 0 {
		check(t, where)
	}
}

func (t *Thread) checkNesting(where string) {
	t.Tick()
	if t.nesting > min(MaxDepth+nativeLevelsPerCall*t.depth, mostNativeLevels) {
		panic(RecursionError.Errorf("maximum recursion depth exceeded%s", where))
	}
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.nesting-- }

// ValueSize is the size of one Value in a slice.
const ValueSize = 16

// largeAllocation is the size from which an allocation is worth a tick and a sweep of dead stack slots.
const largeAllocation = 1 << 20

// Reserve raises MemoryError unless count items of size bytes are less than the memory limit.
// Call it before any allocation whose size a snippet controls.
func (t *Thread) Reserve(count, size int) {
	if count|size >= 1<<30 || count*size >= largeAllocation {
		t.reserveLarge(count, size)
	}
}

func (t *Thread) reserveLarge(count, size int) {
	t.Tick()
	if count > 0 && size > 0 && int64(count) > (t.memoryLimit-1)/int64(size) {
		bound := "the sandbox's memory limit"
		if t.memoryLimit == largestValue {
			bound = "the limit for one value"
		}
		panic(MemoryError.New().WithHint("This needs about %.0f MiB at once; %s is %d MiB.",
			math.Ceil(float64(count)*float64(size)/(1<<20)), bound, t.memoryLimit>>20))
	}
	t.ClearDeadSlots()
}

// ReserveGrowth is Reserve for a container's next array, which is live together with the one that it replaces.
func (t *Thread) ReserveGrowth(count, size int) {
	if t.Reserve(count, size); int64(count)*int64(size) >= max(t.memoryLimit/8, largeAllocation) {
		t.Env.MakeRoom(int64(count) * int64(size))
		t.Tick()
	}
}

// MemoryLimit is the largest single allocation, in bytes.
func (t *Thread) MemoryLimit() int64 { return t.memoryLimit }

// borrow lends n nil values until giveBack.
func (t *Thread) borrow(n int) []Value {
	top := t.scratchTop + n
	if top > len(t.scratch) {
		// Slices lent from the old array stay valid, so nothing is copied.
		t.scratch = make([]Value, 2*top+16)
	}
	lent := t.scratch[t.scratchTop:top:top]
	t.scratchTop = top
	return lent
}

func (t *Thread) giveBack(lent []Value) {
	wipe(lent)
	t.scratchTop -= len(lent)
}

// Intern returns the interpreter's one Str with this text, so that names compare by address.
func (t *Thread) Intern(text string) *Str {
	s, ok := t.interned[text]
	if !ok {
		// Interning is only a shortcut, so a long session may start over.
		if t.interned == nil || len(t.interned) > 1<<14 {
			t.interned = map[string]*Str{}
		}
		s = NewStr(text)
		t.interned[s.text] = s
	}
	return s
}
