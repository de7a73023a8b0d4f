# Common inputs of these take a way of their own.
import base64
import binascii
import codecs
import struct
import zlib
from datetime import datetime, timedelta, timezone
from decimal import ROUND_05UP, ROUND_CEILING, ROUND_HALF_DOWN, ROUND_HALF_EVEN, Decimal, InvalidOperation
from zoneinfo import ZoneInfo


def outcome(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except (ValueError, LookupError, InvalidOperation, struct.error) as error:
        return type(error).__name__


for text in ("aé—😀z", "a\udc80", ""):
    print([outcome(text.encode, name) for name in ("utf-16", "UTF-16-BE", "utf_16_le", "utf-32", "U8", "Latin-1")])
    print(text.encode("ascii", "ignore"), text.encode("US-ASCII", "replace"))
print(ascii(bytes(range(120, 256, 9)).decode("latin1")))
print([outcome(lambda: codecs.lookup(name).name) for name in ("1252", "windows-1252", "IBM437", "ISO-8859-15", "koi8-r", "L2", "8859-2", "cp")])
for encoded in ("YWJj", "YQ==", "YR==", "YQ", "YW\nJj", "YQ==YQ==", "YQ==\r\n\r\n", ""):
    print(outcome(base64.b64decode, encoded), outcome(binascii.a2b_base64, encoded, strict_mode=True))
print([outcome(bytes.fromhex, text) for text in ("0aFf", "0a ff", "0", "0g", "")])
print([outcome(struct.unpack, f"<{n}B", bytes(n)) == (0,) * n for n in range(130)].count(True), outcome(struct.pack, "<Z"))
print([zlib.decompress(zlib.compress(b"ab" * n, n % 3 * 4)) == b"ab" * n for n in (5, 8, 0, 3, 40_000, 1)])
print("a,b,c,d".replace(",", "", 2), "abc".replace("", "-", 2), "aaa".replace("aa", "b", 5), "abc".replace("a", "b", 0))

print([str(outcome(Decimal, text)) for text in ("1.", ".5", ".", "-0.00", "+7", "1.2.3", "9" * 19, "9" * 20, "-", "1e2", " 1")])
print([Decimal(10**n - 1).adjusted() + Decimal(10**n).adjusted() for n in range(1, 140)] == [2 * n - 1 for n in range(1, 140)])
for rounding in (ROUND_HALF_EVEN, ROUND_HALF_DOWN, ROUND_CEILING, ROUND_05UP):
    print([str(Decimal(text).quantize(Decimal("0.1"), rounding)) for text in ("0.25", "-0.35", "0.51", "9.99", "0.000000000000000001")])
print(Decimal(2**32) * Decimal(2**32 - 1), Decimal(2**32) * 2**32, Decimal(2**63 - 1) + Decimal(2**63 - 1), Decimal(-(2**63)) + 0, Decimal(1) / 3)

# Ciudad Juárez changed its rules late in 2022, and the moments are visited backwards.
for name in ("America/Ciudad_Juarez", "Europe/Paris", "UTC"):
    zone, start = ZoneInfo(name), datetime(2025, 1, 2, tzinfo=timezone.utc)
    hours = [(start - timedelta(days=n)).astimezone(zone).hour for n in range(1200)]
    print([(n, hour) for n, hour in enumerate(hours) if n == 0 or hour != hours[n - 1]])
moments = [datetime(2024, 2, 1), datetime(2024, 1, 31, 23), datetime(2023, 12, 31), datetime(2024, 1, 31, 23, 0, 0, 1)]
print([moments.index(moment) for moment in sorted(moments)], datetime.fromisoformat("2024-W10"), datetime.fromisoformat("2024W102T10"))
