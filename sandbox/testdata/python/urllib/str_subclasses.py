from enum import Enum
from urllib.parse import urlencode


class State(str, Enum):
    OPEN = "open"


print(urlencode({"state": State.OPEN}))
print(urlencode({"state": State.OPEN}, doseq=True))
print(urlencode({"state": [State.OPEN]}, doseq=True))
