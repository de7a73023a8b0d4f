# Files, environment and network
# Here is the ordinary Python for each.

# %%
open("main.go").read()

# %%
open("/tmp/note", "w").write("only in memory")
open("/tmp/note").read()

# %%
import os
dict(os.environ)

# %%
import socket
socket.socket()

# %% Decided by
# the host, which answers every file call, and shows the workspace
# only with --allow files. The worker can open nothing itself: it has an empty
# environment and, on Linux, a system call filter.
