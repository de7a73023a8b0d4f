"""An inert pdb: there is no terminal to debug at."""

import _inert

_inert.define(globals(), "processes", functions="set_trace post_mortem pm run runcall runeval", classes="Pdb")
