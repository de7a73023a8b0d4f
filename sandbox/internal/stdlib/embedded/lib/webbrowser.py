"""An inert webbrowser."""

import _inert

_inert.define_errors(globals(), Exception, "Error")
_inert.define(globals(), "network", functions="open open_new open_new_tab get register")
