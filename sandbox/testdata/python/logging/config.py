import io
import logging.config
import logging.handlers
import queue

earlier = logging.getLogger("earlier")
logging.config.dictConfig({
    "version": 1,
    "formatters": {"short": {"format": "%(name)s|%(message)s"}},
    "filters": {"only": {"name": "app"}},
    "handlers": {
        "buffered": {"class": "logging.handlers.MemoryHandler", "capacity": 3, "target": "out", "flushLevel": "ERROR"},
        "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short", "filters": ["only"]},
    },
    "loggers": {"app": {"level": "DEBUG"}},
    "root": {"handlers": ["buffered"]},
})
app = logging.getLogger("app")
app.debug("held")
print("before the flush", earlier.disabled, sorted(logging.getHandlerNames()))
logging.warning("filtered out")
app.error("flushes")

try:
    logging.config.dictConfig({"version": 1, "handlers": {"h": {"class": "logging.Nope"}}})
except ValueError as error:
    print(error)

logging.config.fileConfig(io.StringIO("""
[loggers]
keys=root,app
[handlers]
keys=out
[formatters]
keys=f
[logger_root]
handlers=
[logger_app]
qualname=app
level=INFO
handlers=out
propagate=0
[handler_out]
class=StreamHandler
args=(sys.stdout,)
formatter=f
[formatter_f]
format=[%(levelname)s] %(message)s
"""))
app.debug("hidden")
app.info("from the file")

records = queue.Queue()
listener = logging.handlers.QueueListener(records, *app.handlers)
app.handlers = [logging.handlers.QueueHandler(records)]
listener.start()
app.info("through %s", "a queue")
listener.stop()
