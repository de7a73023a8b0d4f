"""A lenient parser of HTML.

The native base class reads a whole text at once. Packages also override the undocumented parse_ methods and replace this
module's patterns; a parser that is so changed goes step by step instead, through the code here.
"""

from __future__ import annotations

import re
from html import unescape

from _html_parser import Reader

__all__ = ["HTMLParser"]

_GAP = r"(?:\s|/(?!>))*"
_NAME = r"[a-zA-Z][^\t\n\f\r />\0]*"
_ATTRIBUTE = rf"""((?<=[\s/"'])[^\s/>][^\s/=>]*)(\s*=+\s*("[^"]*"|'[^']*'|(?!["'])[^\s>]*))?{_GAP}"""
_SOURCES = {
    "starttagopen": "<[a-zA-Z]",
    "locatestarttagend_tolerant": rf"<{_NAME}[\s/]*(?:{_ATTRIBUTE})*\s*",
    "tagfind_tolerant": f"({_NAME}){_GAP}",
    "attrfind_tolerant": _ATTRIBUTE,
    "endendtag": ">",
    "piclose": ">",
    "commentclose": r"--\s*>",
    "charref": r"&#(?:[xX][0-9A-Fa-f]+|[0-9]+)[^0-9A-Fa-f]",
    "entityref": r"&([a-zA-Z][a-zA-Z0-9.-]*)[^a-zA-Z0-9]",
    "incomplete": "&[#a-zA-Z]",
}
_NEEDS_MORE = -1


def __getattr__(name: str) -> re.Pattern[str]:
    if name not in _SOURCES:
        raise AttributeError(f"module 'html.parser' has no attribute {name!r}")
    return re.compile(_SOURCES[name])


def _pattern(name: str) -> re.Pattern[str]:
    """Return a pattern as it was replaced, or else the usual one."""
    return globals().get(name) or __getattr__(name)


class HTMLParser(Reader):
    """Calls its handle_ methods for the tags, text and other markup that it is fed."""

    rawdata: str
    lineno: int
    offset: int

    def goahead(self, end: bool) -> None:
        is_changed = any(getattr(getattr(self, name), "__func__", None) is not step for name, step in _STEPS.items())
        if is_changed or _SOURCES.keys() & globals().keys():
            _Stepper(self, end).run()
        else:
            super().goahead(end)

    def updatepos(self, i: int, j: int) -> int:
        if i < j:
            passed = self.rawdata[i:j].split("\n")
            self.lineno += len(passed) - 1
            self.offset = len(passed[-1]) + (self.offset if len(passed) == 1 else 0)
        return j

    # Each of the rest takes the place where some markup starts, and returns where it ends, or -1.
    def check_for_whole_start_tag(self, i: int) -> int:
        tag = _pattern("locatestarttagend_tolerant").match(self.rawdata, i)
        end = tag.end() if tag else i + 1
        following = self.rawdata[end : end + 2]
        if following.startswith((">", "/>")):
            return end + following.index(">") + 1
        return _NEEDS_MORE if re.match("[a-zA-Z=/]|$", following) and following != "\n" else end

    def parse_starttag(self, i: int) -> int:
        end = self.check_for_whole_start_tag(i)
        if end >= 0 and not self._read_markup(self.rawdata[i:end]):
            self.handle_data(self.rawdata[i:end])
        return end

    def parse_endtag(self, i: int) -> int:
        if not (close := _pattern("endendtag").search(self.rawdata, i)):
            return _NEEDS_MORE
        tag = self.rawdata[i : close.end()]
        if not re.match(r"</(?:>|[a-zA-Z]|\s+[a-zA-Z][-.:\w]*\s*>)", tag):
            return self.parse_bogus_comment(i)
        self._read_markup(tag)
        return close.end()

    def _report_until(self, closer: re.Pattern[str], start: int, hook: str | None) -> int:
        close = closer.search(self.rawdata, start)
        if close and hook:
            getattr(self, hook)(self.rawdata[start : close.start()])
        return close.end() if close else _NEEDS_MORE

    def parse_comment(self, i: int, report: bool = True) -> int:
        return self._report_until(_pattern("commentclose"), i + len("<!--"), "handle_comment" if report else None)

    def parse_bogus_comment(self, i: int, report: bool = True) -> int:
        return self._report_until(re.compile(">"), i + len("<!"), "handle_comment" if report else None)

    def parse_pi(self, i: int) -> int:
        return self._report_until(_pattern("piclose"), i + len("<?"), "handle_pi")

    def parse_marked_section(self, i: int) -> int:
        length = self._read_markup(self.rawdata[i:])
        return i + length if length else _NEEDS_MORE

    def parse_html_declaration(self, i: int) -> int:
        if self.rawdata[i : i + len("<!doctype")].lower() == "<!doctype":
            return self._report_until(re.compile(">"), i + len("<!"), "handle_decl")
        if self.rawdata.startswith("<![", i):
            return self.parse_marked_section(i)
        return self.parse_comment(i) if self.rawdata.startswith("<!--", i) else self.parse_bogus_comment(i)


_STEPS = {name: step for name, step in vars(HTMLParser).items() if name.startswith(("parse_", "check_", "updatepos"))}


class _Stepper:
    """One round over a parser's unread text. Its methods take a place and return the next, or -1 to wait for more."""

    def __init__(self, parser: HTMLParser, is_last: bool) -> None:
        self.parser, self.text, self.is_last = parser, parser.rawdata, is_last
        self.is_stuck = False

    def run(self) -> None:
        place = 0
        while place < len(self.text) and not self.is_stuck and (reached := self.step(place)) >= 0:
            place = self.parser.updatepos(place, reached)
        if self.is_last and place < len(self.text) and not self.parser.cdata_elem:
            place = self.parser.updatepos(place, self.data(place, len(self.text)))
        self.parser.rawdata = self.text[place:]

    def is_converting(self) -> bool:
        return bool(self.parser.convert_charrefs and not self.parser.cdata_elem)

    def data(self, start: int, end: int) -> int:
        self.parser.handle_data(unescape(self.text[start:end]) if self.is_converting() else self.text[start:end])
        return end

    def step(self, place: int) -> int:
        element = self.parser.cdata_elem
        stop = re.compile(rf"(?i)</\s*{re.escape(element)}\s*>" if element else "<" if self.is_converting() else "[<&]").search(
            self.text, place
        )
        if not stop:
            may_end_in_reference = self.is_converting() and re.search(r"&[^\s;&]{0,33}\Z", self.text[place:][-34:])
            return _NEEDS_MORE if element or may_end_in_reference else self.data(place, len(self.text))
        if stop.start() > place:
            return self.data(place, stop.start())
        return self.reference(place) if stop[0] == "&" else self.markup(place)

    def markup(self, place: int) -> int:
        parser, text = self.parser, self.text
        readers = {
            "</": parser.parse_endtag,
            "<!--": parser.parse_comment,
            "<?": parser.parse_pi,
            "<!": parser.parse_html_declaration,
        }
        read = next((reader for start, reader in readers.items() if text.startswith(start, place)), None)
        if _pattern("starttagopen").match(text, place):
            read = parser.parse_starttag
        if read is None:
            return self.data(place, place + 1) if place + 1 < len(text) else _NEEDS_MORE
        end = read(place)
        if end >= 0 or not self.is_last:
            return end
        # What can no longer be finished counts as text.
        return self.data(place, text.find(">", place + 1) + 1 or max(text.find("<", place + 1), place + 1))

    def reference(self, place: int) -> int:
        text, is_numeric = self.text, self.text.startswith("&#", place)
        if found := _pattern("charref" if is_numeric else "entityref").match(text, place):
            if is_numeric:
                self.parser.handle_charref(found[0][2:-1])
            else:
                self.parser.handle_entityref(found[1])
            return found.end() - (not found[0].endswith(";"))
        if is_numeric:
            self.is_stuck = True
            return self.data(place, place + 2) if text.find(";", place) >= 0 else _NEEDS_MORE
        if found := _pattern("incomplete").match(text, place):
            self.is_stuck = True
            return place + 1 if self.is_last and found.end() == len(text) else _NEEDS_MORE
        return self.data(place, place + 1) if place + 1 < len(text) else _NEEDS_MORE
