# Calls every native function and method with awkward arguments. sweep_test.go drives it.
import asyncio, collections, functools, itertools, random, re, types


def _nested(wrap):
    value = wrap(0)
    for _ in range(3000):
        value = wrap(value)
    return value


def _cyclic():
    value = [1]
    value.append(value)
    return value


def _generator():
    yield 1


async def _coroutine():
    pass


def _database():
    return __import__("sqlite3").connect(":memory:")


class _Plain:
    pass


class _Clearing:
    "Empties every container that it is in as soon as it is looked at."

    def __init__(self, *containers):
        self.containers = containers

    def clear(self, *_):
        for container in self.containers:
            container.clear()
        return 1

    __eq__ = __lt__ = __index__ = __float__ = __len__ = __call__ = clear
    __hash__ = object.__hash__


def _self_clearing(kind):
    value = kind()
    members = [_Clearing(value) for _ in range(4)]
    value.extend(members) if kind is not dict else value.update(zip("abcd", members))
    return value


_DEEP_LIST, _DEEP_TUPLE, _LONG_TEXT = _nested(lambda v: [v]), _nested(lambda v: (v,)), "ab é\n" * 200_000
_ORDINARY = [
    lambda: None, lambda: True, lambda: -1, lambda: 0, lambda: 3, lambda: 2**63 - 1, lambda: -(2**63), lambda: 10**30,
    lambda: 1.5, lambda: float("nan"), lambda: float("inf"), lambda: 1e300, str, lambda: "a", lambda: "é,{0} %d\\", bytes, lambda: b"\xffab",
    lambda: bytearray(b"ab"), list, lambda: [2, 1], lambda: ["a", "b"], tuple, lambda: ("a", 1), dict, lambda: {"a": 1}, lambda: {1, 2},
    lambda: slice(None, None, -2), _Plain, lambda: _Plain, lambda: int, lambda: lambda *a, **k: a, lambda: ValueError(1), _generator, _cyclic,
    lambda: _self_clearing(list), lambda: _self_clearing(dict), lambda: _DEEP_LIST, lambda: _DEEP_TUPLE,
    lambda: 1j, lambda: "a\ud800\udc80", lambda: memoryview(bytearray(b"abcd"))[::-2],
]
_COSTLY = [lambda: 10**9, lambda: 10**6, itertools.count, lambda: range(10**12), lambda: _LONG_TEXT, lambda: 1 << 2_000_000]

_SAMPLES = [
    "3", "10**30", "1 << 2_000_000", "True", "2.5", "'é a'", "_LONG_TEXT", "b'a b'", "bytearray(b'a b')", "[2, 1]", "(2, 1)", "{'a': 1}",
    "{1, 2}", "frozenset('ab')", "range(5)", "range(10**20)", "slice(1, 5)", "_self_clearing(list)", "_self_clearing(dict)",
    "_self_clearing(collections.deque)", "{'a': 1}.keys()", "{'a': 1}.items()", "{'a': 1}.values()", "iter([1])", "_generator()",
    "_coroutine()", "_generator", "_Plain()", "_Plain", "len", "[].append", "property(len)", "super(int, 1)", "list[int]", "int | None",
    "ExceptionGroup('g', [KeyError(1)])", "re.compile('(?P<n>a)|(b)')", "re.match('(?P<n>a)|(b)', 'a')", "collections.Counter('aab')",
    "collections.OrderedDict(a=1)", "collections.deque([1, 2], 3)", "collections.namedtuple('P', 'x y')(1, 2)", "functools.cache(abs)",
    "functools.partial(max, 1)", "types.MappingProxyType({'a': 1})", "asyncio.get_event_loop()", "asyncio.timeout(1)",
    "1 - 2j", "'\\udc80 a\\ud800'", "memoryview(bytearray(8))[::-2]", "memoryview(bytearray(8)).cast('h', [2, 2])",
    "__import__('array').array('i', [3, 1, 2])", "__import__('array').array('w', 'ab')",
    "open('text', 'w+')", "open('bytes', 'a+b')", "open('raw', 'w+b', 0)", "__import__('os').stat('.')", "next(__import__('os').scandir())",
    "__import__('os').walk('.')", "_database()", "_database().execute('select 1 union select 2')", "_database()._database",
    "_database().execute('select 1 union select 2')._rows", "__import__('gzip').open('packed', 'w')", "__import__('zipfile').ZipFile('zip', 'w')",
    "__import__('tarfile').open('tar', 'w')", "__import__('lzma').open('xz', 'w')", "__import__('_archive').compressor('xz', 4)",
    "__import__('_archive').decompressor('xz or alone')", "__import__('_archive').compressor('bz2', 1)", "__import__('_archive').decompressor('bz2')",
    "__import__('mmap').mmap(-1, 8)", "__import__('mmap').mmap(__import__('os').open('a', 2), 0)",
]
# Arguments that make an instance of most classes.
_CONSTRUCTIONS = ["", "'1.5'", "2020, 2, 29", "'a/b.c'", "[1, 2]", "abs", "'10.0.0.0/8'", "'10.0.0.1'", "'UTC'", "abs, [1]", "[1], 1", "'i'"]


def _methods(expression):
    value = eval(expression)
    return [f"({expression}).{name}" for name in dir(type(value)) if callable(getattr(type(value), name, None))
            and (name not in vars(object) or getattr(type(value), name) is not getattr(object, name))]


def targets(module_name):
    "The expressions of the callables of a module, and of the methods of its classes' instances."
    if module_name == "values":
        return [target for sample in _SAMPLES for target in _methods(sample)]
    found = []
    for name, value in vars(__import__(module_name, fromlist=["_"])).copy().items():
        expression = f"__import__({module_name!r}, fromlist=['_']).{name}"
        if callable(value):
            found.append(expression)
        for arguments in _CONSTRUCTIONS if isinstance(value, type) else ():
            try:
                found += _methods(f"{expression}({arguments})")
                break
            except BaseException:
                pass
    return found


def plan(target, seed, count):
    global _calls, _make
    chooser, everything = random.Random(f"{seed} {target}"), range(len(_ORDINARY + _COSTLY))
    _make = eval("lambda: " + target)
    _calls = [()] + [(i,) for i in chooser.sample(everything, min(count, len(everything)))]
    _calls += [tuple(chooser.choices(everything, k=chooser.choice([2, 2, 2, 3, 3, 4]))) for _ in range(count)]


def carry_on(costly_budget):
    "Makes the planned calls. After a limit, calling it again goes on with the next."
    global last_call
    makers = _ORDINARY + _COSTLY
    while _calls:
        last_call = _calls.pop()
        if costly_budget <= 0 and any(i >= len(_ORDINARY) for i in last_call):
            continue
        try:
            result = _make()(*[makers[i]() for i in last_call])
            if hasattr(result, "__next__"):
                result = list(itertools.islice(result, 3))
            repr(result)
        except BaseException:
            pass
