"""An inert mmap."""

import _inert

error = OSError
PAGESIZE = ALLOCATIONGRANULARITY = 4096
ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
_inert.define(globals(), "files", classes="mmap")
