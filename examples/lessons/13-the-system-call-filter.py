# The system call filter
# Python can't make a system call here: the interpreter has no way to.

# %%
import ctypes
ctypes.CDLL(None).socket(2, 1, 0)

# %%
# But suppose that a bug let a snippet run machine code in its worker. On Linux,
# each worker first gives up the right to open a file, make a socket or start a
# program. Then its own Go code tries all three. The kernel answers EPERM, which
# means "operation not permitted".

# %% The host has a worker try system calls

# %% Decided by
# the kernel. A seccomp filter lists the few calls that a worker needs,
# and can't be taken off again. periscope doctor shows if this machine has one.
