"""The part of inspect that names what a caller of __buffer__ asks for."""

import enum

__name__ = "inspect"


class BufferFlags(enum.IntFlag):
    """What the caller can deal with, or needs."""

    SIMPLE = 0
    WRITABLE = 1 << 0
    FORMAT = 1 << 2
    ND = 1 << 3
    STRIDES = 1 << 4 | ND
    C_CONTIGUOUS = 1 << 5 | STRIDES
    F_CONTIGUOUS = 1 << 6 | STRIDES
    ANY_CONTIGUOUS = 1 << 7 | STRIDES
    INDIRECT = 1 << 8 | STRIDES
    CONTIG = ND | WRITABLE
    CONTIG_RO = ND
    STRIDED = STRIDES | WRITABLE
    STRIDED_RO = STRIDES
    RECORDS = STRIDED | FORMAT
    RECORDS_RO = STRIDED_RO | FORMAT
    FULL = INDIRECT | WRITABLE | FORMAT
    FULL_RO = INDIRECT | FORMAT
    READ = 1 << 8
    WRITE = 1 << 9
