"""An inert multiprocessing.context."""

import _inert

_inert.define(globals(), "processes", classes="BaseContext DefaultContext ForkContext SpawnContext Process")
