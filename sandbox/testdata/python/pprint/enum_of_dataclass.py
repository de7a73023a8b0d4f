from dataclasses import dataclass
from enum import Enum
from pprint import pprint


@dataclass
class Size:
    width: int
    height: int


class Paper(Size, Enum):
    A4 = 210, 297


pprint([Paper.A4, Paper.A4.value], width=10)
