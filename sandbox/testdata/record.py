"""Record what CPython 3.13 does with snippets, as NAME.out and NAME.err beside each.

usage: record.py FILE_OR_FOLDER...

NAME.out holds standard output. NAME.err, for a snippet that ends in an exception, holds its line,
its type and its message. Host calls are answered from world.jsonl, and each starts in an empty folder. A snippet whose output depends
on the hash seed or the clock is refused.
"""
import ast
import asyncio
import inspect
import json
import os
import subprocess
import sys
import types
import tempfile
from pathlib import Path

FILENAME = "<snippet>"
REPORT_MARK = "\x00report\x00"


def host_functions():
    def answering(text):
        async def answer(*args, **kwargs):
            return json.loads(text)["result"]

        return answer

    lines = Path(__file__).with_name("world.jsonl").read_text("utf-8").splitlines()
    return {json.loads(line)["call"]: answering(line) for line in lines}


def execute(source):
    statements = ast.parse(source, FILENAME).body
    parts = [(ast.Module(statements, []), "exec")]
    if statements and isinstance(statements[-1], ast.Expr):
        parts = [(ast.Module(statements[:-1], []), "exec"), (ast.Expression(statements[-1].value), "eval")]
    codes = [compile(tree, FILENAME, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) for tree, mode in parts]
    sys.modules["__main__"] = types.ModuleType("__main__")
    variables = vars(sys.modules["__main__"])
    variables |= {"gather": asyncio.gather, **host_functions()}

    async def in_one_loop():
        for code in codes:
            value = eval(code, variables)
            if code.co_flags & inspect.CO_COROUTINE:
                value = await value
        return value

    if any(code.co_flags & inspect.CO_COROUTINE for code in codes):
        value = asyncio.run(in_one_loop())
    else:
        value = [eval(code, variables) for code in codes][-1]
    if value is not None:
        print(repr(value))


def report(error):
    line, frame = getattr(error, "lineno", None), error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == FILENAME:
            line = frame.tb_lineno
        frame = frame.tb_next
    message = "" if isinstance(error, SyntaxError) else str(error)
    return f"line {line}\n{type(error).__name__}\n" + (message and message + "\n")


def record(snippet):
    outcomes = set()
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1", "TZ": "UTC"}
        command = [sys.executable, "-B", "-P", Path(__file__).resolve(), "--one", snippet.resolve()]
        with tempfile.TemporaryDirectory() as folder:
            child = subprocess.run(command, capture_output=True, env=environment, cwd=folder, umask=0o022, check=True)
        outcomes.add((child.stdout, child.stderr.partition(REPORT_MARK.encode())[2]))
    if len(outcomes) > 1:
        print(f"{snippet}: its output varies between runs")
        return False
    printed, failure = outcomes.pop()
    snippet.with_suffix(".out").write_bytes(printed)
    snippet.with_suffix(".err").unlink(missing_ok=True)
    if failure:
        snippet.with_suffix(".err").write_bytes(failure)
        print(f"{snippet}: ends in", *failure.decode().split())
    return True


def main(arguments):
    if sys.version_info[:2] != (3, 13) or not arguments:
        sys.exit(__doc__)
    if arguments[0] == "--one":
        try:
            execute(Path(arguments[1]).read_text("utf-8"))
        except Exception as error:
            sys.stderr.write(REPORT_MARK + report(error))
        return
    paths = [Path(argument) for argument in arguments]
    snippets = [snippet for path in paths for snippet in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    sys.exit(not all([record(snippet) for snippet in snippets]))


main(sys.argv[1:])
