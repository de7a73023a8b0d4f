package object

// BuiltinExceptions lists the classes below.
var BuiltinExceptions []*Class

func builtinException(name string, bases ...*Class) *Class {
	c := NewClass(name, bases...).WithDict()
	BuiltinExceptions = append(BuiltinExceptions, c)
	return c
}

// The builtin exceptions. A module declares its own with NewClass and one of these as the base.
var (
	BaseException = builtinException("BaseException")

	BaseExceptionGroup = builtinException("BaseExceptionGroup", BaseException)
	GeneratorExit      = builtinException("GeneratorExit", BaseException)
	KeyboardInterrupt  = builtinException("KeyboardInterrupt", BaseException)
	SystemExit         = builtinException("SystemExit", BaseException)
	ExceptionClass     = builtinException("Exception", BaseException)

	ArithmeticError    = builtinException("ArithmeticError", ExceptionClass)
	AssertionError     = builtinException("AssertionError", ExceptionClass)
	AttributeError     = builtinException("AttributeError", ExceptionClass)
	BufferError        = builtinException("BufferError", ExceptionClass)
	EOFError           = builtinException("EOFError", ExceptionClass)
	ImportError        = builtinException("ImportError", ExceptionClass)
	LookupError        = builtinException("LookupError", ExceptionClass)
	MemoryError        = builtinException("MemoryError", ExceptionClass)
	NameError          = builtinException("NameError", ExceptionClass)
	OSError            = builtinException("OSError", ExceptionClass)
	ReferenceError     = builtinException("ReferenceError", ExceptionClass)
	RuntimeError       = builtinException("RuntimeError", ExceptionClass)
	StopAsyncIteration = builtinException("StopAsyncIteration", ExceptionClass)
	StopIteration      = builtinException("StopIteration", ExceptionClass)
	SyntaxError        = builtinException("SyntaxError", ExceptionClass)
	SystemError        = builtinException("SystemError", ExceptionClass)
	TypeError          = builtinException("TypeError", ExceptionClass)
	ValueError         = builtinException("ValueError", ExceptionClass)
	Warning            = builtinException("Warning", ExceptionClass)

	FloatingPointError = builtinException("FloatingPointError", ArithmeticError)
	OverflowError      = builtinException("OverflowError", ArithmeticError)
	ZeroDivisionError  = builtinException("ZeroDivisionError", ArithmeticError)

	ModuleNotFoundError = builtinException("ModuleNotFoundError", ImportError)

	IndexError = builtinException("IndexError", LookupError)
	KeyError   = builtinException("KeyError", LookupError)

	UnboundLocalError = builtinException("UnboundLocalError", NameError)

	BlockingIOError    = builtinException("BlockingIOError", OSError)
	ChildProcessError  = builtinException("ChildProcessError", OSError)
	ConnectionError    = builtinException("ConnectionError", OSError)
	FileExistsError    = builtinException("FileExistsError", OSError)
	FileNotFoundError  = builtinException("FileNotFoundError", OSError)
	InterruptedError   = builtinException("InterruptedError", OSError)
	IsADirectoryError  = builtinException("IsADirectoryError", OSError)
	NotADirectoryError = builtinException("NotADirectoryError", OSError)
	PermissionError    = builtinException("PermissionError", OSError)
	ProcessLookupError = builtinException("ProcessLookupError", OSError)
	TimeoutError       = builtinException("TimeoutError", OSError)

	BrokenPipeError        = builtinException("BrokenPipeError", ConnectionError)
	ConnectionAbortedError = builtinException("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError = builtinException("ConnectionRefusedError", ConnectionError)
	ConnectionResetError   = builtinException("ConnectionResetError", ConnectionError)

	NotImplementedError     = builtinException("NotImplementedError", RuntimeError)
	PythonFinalizationError = builtinException("PythonFinalizationError", RuntimeError)
	RecursionError          = builtinException("RecursionError", RuntimeError)

	IndentationError = builtinException("IndentationError", SyntaxError)

	TabError = builtinException("TabError", IndentationError)

	UnicodeError = builtinException("UnicodeError", ValueError)

	UnicodeDecodeError    = builtinException("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError    = builtinException("UnicodeEncodeError", UnicodeError)
	UnicodeTranslateError = builtinException("UnicodeTranslateError", UnicodeError)

	BytesWarning              = builtinException("BytesWarning", Warning)
	DeprecationWarning        = builtinException("DeprecationWarning", Warning)
	EncodingWarning           = builtinException("EncodingWarning", Warning)
	FutureWarning             = builtinException("FutureWarning", Warning)
	ImportWarning             = builtinException("ImportWarning", Warning)
	PendingDeprecationWarning = builtinException("PendingDeprecationWarning", Warning)
	ResourceWarning           = builtinException("ResourceWarning", Warning)
	RuntimeWarning            = builtinException("RuntimeWarning", Warning)
	SyntaxWarning             = builtinException("SyntaxWarning", Warning)
	UnicodeWarning            = builtinException("UnicodeWarning", Warning)
	UserWarning               = builtinException("UserWarning", Warning)

	ExceptionGroup = builtinException("ExceptionGroup", BaseExceptionGroup, ExceptionClass)
)
