import datetime
import logging.handlers
import pathlib
import tempfile

with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "app.log")
    logger = logging.Logger("files")
    handler = logging.handlers.RotatingFileHandler(path, maxBytes=16, backupCount=2)
    logger.addHandler(handler)
    for number in range(7):
        logger.info("line %d", number)
    handler.close()
    print({file.name: file.read_text() for file in sorted(path.parent.iterdir())})
    for when in ("h", "midnight", "W0", "W3"):
        for at in (None, datetime.time(6, 30)):
            timed = logging.handlers.TimedRotatingFileHandler(path, when, atTime=at, utc=True, delay=True)
            print(when, timed.suffix, timed.computeRollover(1_700_000_000))
