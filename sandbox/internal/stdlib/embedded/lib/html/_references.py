"""The pattern of a character reference, for programs that save it before they replace it."""

import re

_charref = re.compile(r"&(#(?:[xX][0-9A-Fa-f]+|[0-9]+);?|[^\t\n\f #&;<]{1,32};?)")
