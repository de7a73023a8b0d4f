import io
import logging
import sys
import warnings

logging.basicConfig(stream=sys.stdout, level="INFO", format="%(levelname)-8s %(name)s:%(funcName)s:%(lineno)d %(message)s")
leaf = logging.getLogger("app.db.pool")
print(leaf, leaf.parent, logging.getLogger("app").getChildren(), leaf.parent, logging.Logger)
leaf.debug("hidden")
leaf.info("%d of %s", 3, "five")
logging.warning("%(count)d left", {"count": 2})


def helper():
    leaf.error("from the caller", stacklevel=2)
    logging.LoggerAdapter(leaf, {"user": "x"}).critical("adapted")


helper()
leaf.addFilter(lambda record: "secret" not in record.getMessage())
leaf.error("a secret")
logging.disable(logging.ERROR)
leaf.error("disabled")
logging.disable(logging.NOTSET)
logging.addLevelName(25, "NOTICE")
leaf.log(25, "custom")
print(logging.getLevelName(25), logging.getLevelName("INFO"), logging.getLevelName(7))

buffer = io.StringIO()
handler = logging.StreamHandler(buffer)
handler.setFormatter(logging.Formatter("{levelname[0]} {user!r} {message}", style="{", defaults={"user": None}))
leaf.addHandler(handler)
leaf.propagate = False
leaf.info("plain")
leaf.info("extra", extra={"user": "u"})
leaf.error("failed", exc_info=ValueError("why"))
print(buffer.getvalue(), handler)

record = logging.makeLogRecord({"msg": "m", "created": 86400.5, "msecs": 500.0})
print(logging.Formatter("$asctime $message", style="$").format(record), list(vars(record)))

logging.captureWarnings(True)
logging.getLogger("py.warnings").addFilter(lambda record: print("UserWarning: careful" in record.getMessage()))
warnings.warn("careful", stacklevel=1)
logging.captureWarnings(False)

for attempt in (
    lambda: leaf.setLevel("LOUD"),
    lambda: leaf.info("x", extra={"name": 1}),
    lambda: logging.Formatter("{message}"),
    lambda: logging.Formatter("%(message)s", style="{"),
    lambda: logging.Formatter("%(nope)s").format(record),
    lambda: logging.basicConfig(force=True, colour=True),
):
    try:
        attempt()
    except (ValueError, KeyError) as error:
        print(repr(error))
