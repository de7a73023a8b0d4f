"""An inert selectors."""

import _inert

EVENT_READ, EVENT_WRITE = 1, 2
_inert.define(globals(), "network", classes="BaseSelector DefaultSelector SelectSelector PollSelector SelectorKey")
