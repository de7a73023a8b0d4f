"""An inert http.client: its statuses and errors, and no way to connect."""

from __future__ import annotations

from email.message import Message
from http import HTTPStatus

import _inert

HTTP_PORT, HTTPS_PORT = 80, 443
globals().update(HTTPStatus.__members__)
responses = {status: status.phrase for status in HTTPStatus}


class HTTPMessage(Message):
    """The headers of a request or a response."""


class HTTPException(Exception):
    """HTTP went wrong."""


class BadStatusLine(HTTPException):
    """A response starts wrongly."""


class RemoteDisconnected(ConnectionResetError, BadStatusLine):
    """No response came."""


class ImproperConnectionState(HTTPException):
    """A step came out of turn."""


error = HTTPException
_inert.define_errors(globals(), HTTPException, "NotConnected InvalidURL UnknownProtocol IncompleteRead LineTooLong")
_inert.define_errors(globals(), ImproperConnectionState, "CannotSendRequest CannotSendHeader ResponseNotReady")
_inert.define(globals(), "network", classes="HTTPConnection HTTPSConnection HTTPResponse")
