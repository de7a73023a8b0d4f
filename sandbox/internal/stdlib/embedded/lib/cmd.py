"""Command interpreters that read a line at a time."""

from __future__ import annotations

import string
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TextIO

__all__ = ["Cmd"]

PROMPT = "(Cmd) "
IDENTCHARS = string.ascii_letters + string.digits + "_"


class Cmd:
    """Runs the line "name rest" as do_name("rest")."""

    prompt, identchars = PROMPT, IDENTCHARS
    intro: str | None = None
    lastcmd = doc_leader = ""
    ruler = "="
    doc_header = "Documented commands (type help <topic>):"
    misc_header = "Miscellaneous help topics:"
    undoc_header = "Undocumented commands:"
    nohelp = "*** No help on %s"
    use_rawinput = 1

    def __init__(self, completekey: str = "tab", stdin: TextIO | None = None, stdout: TextIO | None = None) -> None:
        self.completekey = completekey
        self.stdin, self.stdout = sys.stdin if stdin is None else stdin, sys.stdout if stdout is None else stdout
        self.cmdqueue: list[str] = []

    def _say(self, text: object) -> None:
        self.stdout.write(f"{text}\n")

    def _next_line(self) -> str:
        if self.cmdqueue:
            return self.cmdqueue.pop(0)
        if not self.use_rawinput:
            print(self.prompt, end="", file=self.stdout, flush=True)
            return (self.stdin.readline() or "EOF").rstrip("\r\n")
        try:
            return input(self.prompt)
        except EOFError:
            return "EOF"

    def cmdloop(self, intro: str | None = None) -> None:
        self.preloop()
        self.intro = self.intro if intro is None else intro
        if self.intro:
            self._say(self.intro)
        while True:
            line = self.precmd(self._next_line())
            if self.postcmd(self.onecmd(line), line):
                break
        self.postloop()

    def preloop(self) -> None:
        """Runs before the first prompt."""

    def postloop(self) -> None:
        """Runs after the last command."""

    def precmd(self, line: str) -> str:
        return line

    def postcmd(self, stop: object, line: str) -> object:
        return stop

    def parseline(self, line: str) -> tuple[str | None, str | None, str]:
        line = line.strip()
        if not line or line[0] == "!" and not hasattr(self, "do_shell"):
            return None, None, line
        line = {"?": "help ", "!": "shell "}.get(line[0], line[0]) + line[1:]
        rest = line.lstrip(self.identchars)
        return line[: len(line) - len(rest)], rest.strip(), line

    def onecmd(self, line: str) -> Any:
        name, rest, line = self.parseline(line)
        if not line:
            return self.emptyline()
        if name is not None:
            self.lastcmd = "" if line == "EOF" else line
        command = getattr(self, "do_" + name, None) if name else None
        return self.default(line) if command is None else command(rest)

    def emptyline(self) -> Any:
        return self.onecmd(self.lastcmd) if self.lastcmd else None

    def default(self, line: str) -> Any:
        self._say("*** Unknown syntax: " + line)

    def get_names(self) -> list[str]:
        return dir(type(self))

    def _names_after(self, prefix: str) -> list[str]:
        return sorted({name.removeprefix(prefix) for name in self.get_names() if name.startswith(prefix)})

    def completenames(self, text: str, *ignored: object) -> list[str]:
        return [text + rest for rest in self._names_after("do_" + text)]

    def completedefault(self, *ignored: object) -> list[str]:
        return []

    def complete_help(self, text: str, *ignored: object) -> list[str]:
        return sorted({*self.completenames(text), *(text + rest for rest in self._names_after("help_" + text))})

    def do_help(self, arg: str) -> None:
        """Explain a command, or list them all."""
        if not arg:
            self._list_topics()
        elif explain := getattr(self, "help_" + arg, None):
            explain()
        else:
            command = getattr(self, "do_" + arg, None)
            self._say(command and command.__doc__ or self.nohelp % (arg,))

    def _list_topics(self) -> None:
        commands, topics = self._names_after("do_"), self._names_after("help_")
        explained = [name for name in commands if name in topics or getattr(self, "do_" + name).__doc__]
        self._say(self.doc_leader)
        self.print_topics(self.doc_header, explained, 15, 80)
        self.print_topics(self.misc_header, [name for name in topics if name not in commands], 15, 80)
        self.print_topics(self.undoc_header, [name for name in commands if name not in explained], 15, 80)

    def print_topics(self, header: str, cmds: Sequence[str], cmdlen: int, maxcol: int) -> None:
        if cmds:
            self._say(header + (f"\n{self.ruler * len(header)}" if self.ruler else ""))
            self.columnize(cmds, maxcol - 1)
            self._say("")

    def columnize(self, list: Sequence[str], displaywidth: int = 80) -> None:
        if odd := [str(place) for place, item in enumerate(list or ()) if not isinstance(item, str)]:
            raise TypeError("list[i] not a string for i in " + ", ".join(odd))
        for height in range(1, len(list or ())):
            widths = [max(map(len, list[top : top + height])) for top in range(0, len(list), height)]
            if sum(widths) + 2 * (len(widths) - 1) <= displaywidth:
                self._say("\n".join("  ".join(map(str.ljust, list[row::height], widths)) for row in range(height)))
                return
        self._say("\n".join(list or ["<empty>"]))
