"""An inert multiprocessing.pool."""

import _inert

_inert.define(globals(), "processes", classes="Pool ThreadPool AsyncResult")
