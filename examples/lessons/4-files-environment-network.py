# Files, environment and network
# Here is the ordinary Python for each.

# %%
open("main.go").read()

# %%
import os
dict(os.environ)

# %%
import socket
socket.socket()

# %% Decided by
# the interpreter, which has no code for any of them: there is no
# check to slip past. Behind it, the worker has an empty environment and, on
# Linux, a system call filter.
