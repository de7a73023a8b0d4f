"""An inert ssl: its constants and errors, and no way to connect."""

from __future__ import annotations

from enum import IntEnum

import _inert

OPENSSL_VERSION, OPENSSL_VERSION_NUMBER, OPENSSL_VERSION_INFO = "none", 0, (0, 0, 0, 0, 0)
HAS_SNI = HAS_ALPN = HAS_NEVER_CHECK_COMMON_NAME = HAS_TLSv1_3 = False
VerifyMode = IntEnum("VerifyMode", {"CERT_NONE": 0, "CERT_OPTIONAL": 1, "CERT_REQUIRED": 2})
globals().update(VerifyMode.__members__)
TLSVersion = IntEnum(
    "TLSVersion", {"MINIMUM_SUPPORTED": -2, "MAXIMUM_SUPPORTED": -1, "TLSv1": 769, "TLSv1_1": 770, "TLSv1_2": 771, "TLSv1_3": 772}
)
Purpose = IntEnum("Purpose", ["SERVER_AUTH", "CLIENT_AUTH"])
PROTOCOL_TLS = PROTOCOL_SSLv23 = 2
PROTOCOL_TLS_CLIENT, PROTOCOL_TLS_SERVER = 16, 17
OP_NO_SSLv2, OP_NO_TICKET, OP_NO_COMPRESSION, OP_NO_SSLv3 = 0, 1 << 14, 1 << 17, 1 << 25
VERIFY_X509_STRICT, VERIFY_X509_PARTIAL_CHAIN = 1 << 5, 1 << 19


class SSLError(OSError):
    """TLS went wrong."""


class SSLCertVerificationError(SSLError, ValueError):
    """A certificate was refused."""


CertificateError = SSLCertVerificationError
_inert.define_errors(globals(), SSLError, "SSLZeroReturnError SSLWantReadError SSLWantWriteError SSLSyscallError SSLEOFError")
_inert.define(
    globals(), "network", classes="SSLContext SSLSocket SSLObject SSLSession MemoryBIO",
    functions="create_default_context _create_unverified_context get_server_certificate get_default_verify_paths",
)  # fmt: skip

PROTOCOL_TLSv1, PROTOCOL_TLSv1_1, PROTOCOL_TLSv1_2 = 3, 4, 5
SSL_ERROR_WANT_READ, SSL_ERROR_WANT_WRITE, SSL_ERROR_EOF = 2, 3, 8
