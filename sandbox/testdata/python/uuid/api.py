import copy
import secrets
from uuid import *

u = UUID("{12345678-1234-5678-9234-567812345678}")


for number, case in enumerate([
    lambda: u,
    lambda: str(u),
    lambda: [u.hex, u.int, u.urn, u.bytes, u.bytes_le, u.fields, u.time, u.clock_seq, u.node, u.variant, u.version],
    lambda: {UUID(u.urn), UUID(bytes=u.bytes), UUID(bytes_le=u.bytes_le), UUID(fields=u.fields), UUID(int=u.int), copy.deepcopy(u)},
    lambda: hash(u),
    lambda: u < NAMESPACE_X500,
    lambda: u == str(u),
    lambda: uuid3(NAMESPACE_DNS, "example.org"),
    lambda: uuid5(NAMESPACE_URL, b"a"),
    lambda: uuid4().version,
    lambda: uuid4() != uuid4(),
    lambda: uuid1(5, 9).fields[3:],
    lambda: UUID(int=1).version,
    lambda: UUID(int=1, version=4),
    lambda: UUID(),
    lambda: UUID("x"),
    lambda: UUID("x" * 32),
    lambda: UUID(1),
    lambda: UUID(bytes=b"a"),
    lambda: UUID(fields=(1,)),
    lambda: UUID(fields=(1, 1, 1, 256, 1, 1)),
    lambda: UUID(int=-1),
    lambda: UUID(int=1, version=6),
    lambda: setattr(u, "int", 1),
    lambda: [len(f()) for f in (secrets.token_bytes, secrets.token_hex, secrets.token_urlsafe)],
    lambda: secrets.token_hex(0),
    lambda: secrets.token_bytes(-1),
    lambda: secrets.randbelow(1),
    lambda: secrets.randbelow(0),
    lambda: secrets.choice("a"),
    lambda: secrets.randbits(3) < 8,
    lambda: secrets.compare_digest("a", "a"),
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)
