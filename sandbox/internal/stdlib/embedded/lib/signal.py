"""An inert signal: handlers can be set, but no signal is ever sent or received."""

from __future__ import annotations

from enum import IntEnum

import _inert

Signals = IntEnum(  # type: ignore[misc]
    "Signals",
    ["SIG" + name for name in """HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP
        TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS""".split()],
)  # fmt: skip
Handlers = IntEnum("Handlers", {"SIG_DFL": 0, "SIG_IGN": 1})
globals().update(Signals.__members__, **Handlers.__members__)
NSIG, ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF = 65, 0, 1, 2
_inert.define(globals(), "processes", functions="alarm pause raise_signal setitimer getitimer pthread_kill set_wakeup_fd")


def default_int_handler(signalnum: int, frame: object, /) -> None:
    """Raise KeyboardInterrupt."""
    raise KeyboardInterrupt


_handlers: dict[int, object] = {2: default_int_handler}


def getsignal(signalnum: int, /) -> object:
    """Give a signal's handler."""
    return _handlers.get(signalnum, Handlers.SIG_DFL)


def signal(signalnum: int, handler: object, /) -> object:
    """Note a handler, and give the one before."""
    earlier, _handlers[signalnum] = getsignal(signalnum), handler
    return earlier
