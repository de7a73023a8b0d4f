"""An inert http.server."""

import _inert

_inert.define(globals(), "network", classes="HTTPServer ThreadingHTTPServer BaseHTTPRequestHandler SimpleHTTPRequestHandler")
