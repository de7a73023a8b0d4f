"""An inert socketserver."""

import _inert

_inert.define(
    globals(), "network",
    classes="""BaseServer TCPServer UDPServer ThreadingTCPServer ThreadingMixIn ForkingMixIn BaseRequestHandler
        StreamRequestHandler DatagramRequestHandler""",
)  # fmt: skip
