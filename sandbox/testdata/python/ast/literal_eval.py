import ast

print(ast.literal_eval(" {'a': [1, -2.5, (None, True)], b'k': {3}, 'e': set(), 'x': 'y' 'z', 1: ...}"))
for source in ("name", "1 + 2", "f(1)", "-'a'", "[1,", "{**{}}", "{[]: 1}", 5):
    try:
        ast.literal_eval(source)
    except (ValueError, SyntaxError, TypeError) as error:
        print(type(error).__name__, str(error).split(" object")[0])
