"""Records CPython 3.13's answers in the tables beside this file: python3.13 record.py

A line is a source, a tab and the answer, both as JSON strings. To add a case, add its source and run this.
"""

import ast
import json
import pathlib
import warnings

KINDS = {
    "Expr": "ExprStmt",
    "TryStar": "Try",
    **dict.fromkeys(["ListComp", "SetComp", "DictComp", "GeneratorExp"], "Comprehension"),
}


def errors(source):
    try:
        compile(source, "<case>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return f"{error.lineno}:{error.offset} {type(error).__name__}: {error.msg}"
    raise ValueError(f"{source!r} compiles")


def spans(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.expr | ast.stmt | ast.pattern):
            kind = type(node).__name__.removeprefix("Async")
            found.append(f"{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset} {KINDS.get(kind, kind)}")
    return ", ".join(sorted(found))


def annotations(source):
    names = {}
    exec(f"from __future__ import annotations\nx: ({source})", names)
    return names["__annotations__"]["x"]


warnings.simplefilter("ignore")
for answer in errors, spans, annotations:
    table = pathlib.Path(__file__).with_name(f"{answer.__name__}.tsv")
    sources = [json.loads(line.split("\t")[0]) for line in table.read_text("utf-8").splitlines()]
    rows = ("\t".join(json.dumps(text, ensure_ascii=False) for text in (source, answer(source))) for source in sources)
    table.write_text("\n".join(rows) + "\n", "utf-8")
