import io
import sys
from contextlib import *


def show(*sources):
    for source in sources:
        try:
            *setup, last = source.split("\n")
            if last.startswith(" "):
                setup, last = [*setup, last], "None"
            exec("\n".join(setup), globals())
            print(repr(source), "->", repr(eval(last)))
        except Exception as error:
            print(repr(source), "raises", type(error).__name__, error)


@contextmanager
def tag(name, swallow=()):
    """Wrap."""
    print("enter", name)
    try:
        yield name
    except swallow as error:
        print("swallowed", repr(error))
    finally:
        print("exit", name)


def fail(error):
    raise error


def chain(error):
    return [] if error is None else [repr(error), *chain(error.__context__)]


class Loud(ContextDecorator, AbstractContextManager):
    def __exit__(self, kind, error, traceback):
        print("left", kind)
        return kind is KeyError


show("with tag('a') as x:\n print(x)", "with tag('a', KeyError):\n {}[1]", "with tag('a'):\n 1 / 0", "with tag('a'):\n next(iter(''))")
show("tag.__name__, tag.__doc__", "tag()", "f = tag('d')(lambda x: x + 1)\nf(1), f(2)", "Loud()(lambda: {}[1])()", "Loud()(lambda: 1 / 0)()")
show("@contextmanager\ndef g():\n return\n yield\nwith g():\n pass", "@contextmanager\ndef g():\n yield\n yield\nwith g():\n pass")
show("@contextmanager\ndef g():\n try: yield\n except Exception: yield\nwith g():\n 1 / 0", "m = tag('once')\nwith m:\n pass\nwith m:\n pass")
show("class A:\n @contextmanager\n def m(self): yield self\nwith A().m() as a:\n print(type(a))", "AbstractContextManager()", "isinstance(tag('x'), AbstractContextManager)")
show("with suppress(KeyError, IndexError):\n [][0]", "with suppress():\n 1 / 0", "with suppress(KeyError):\n raise ExceptionGroup('g', [KeyError(), OSError()])")
show("with nullcontext(3) as x, closing(io.StringIO()) as s:\n pass\nx, s.closed")
show("with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):\n print('a')\n print('b', file=sys.stderr)\nout.getvalue()")
show("with ExitStack() as s:\n s.enter_context(tag(1))\n s.callback(print, 'x', end='!\\n')\n s.push(Loud())\n {}[1]", "ExitStack().enter_context(1)")
show("with ExitStack() as s:\n s.callback(print, 'later')\n kept = s.pop_all()\nprint('first'), kept.close()")
try:
    with ExitStack() as stack:
        stack.callback(fail, OSError(3))
        stack.callback(fail, KeyError(2))
        raise ValueError(1)
except OSError as error:
    print(chain(error))
show("import types\nisinstance(tag, types.FunctionType), tag.__module__")
