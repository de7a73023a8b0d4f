"""An inert select."""

import _inert

error = OSError
POLLIN, POLLPRI, POLLOUT, POLLERR, POLLHUP = 1, 2, 4, 8, 16
_inert.define(globals(), "network", functions="select poll")
