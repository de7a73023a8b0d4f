import io
import token
import tokenize

source = 'if a:\n\tb =  f"{{x}}{ {1} }{b:{c}}\\N{DASH}" #c\n\n\tf(\n1, """é\n""")\n'
tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
print(tokenize.untokenize(tokens) == source, repr(tokenize.untokenize(t[:2] for t in tokens)))
print(repr(tokenize.untokenize(t._replace(string="z") if t.string == "b" else t for t in tokens if t.type != token.COMMENT)))
encoded = list(tokenize.tokenize(io.BytesIO(b"# coding: latin-1\nx = '\xe9'\n").readline))
print(encoded[0], encoded[-3], tokenize.untokenize(encoded))
print(token.tok_name, sorted(token.EXACT_TOKEN_TYPES.items()), token.ISEOF(0))

for header in [b"", b"\n# -*- coding: UTF_8 -*-\n", b"a\n#coding:latin-1\n", b"#coding:foo", b"\xef\xbb\xbf#coding:latin-1", b"\xff", b"\xef\xbb\xbfa"]:
    try:
        print(tokenize.detect_encoding(io.BytesIO(header).readline))
    except SyntaxError as error:
        print(error)

lines = iter(["a = (\n", "1)\n", "b\n"])
for each in tokenize.generate_tokens(lambda: print("read") or next(lines)):
    print(repr(each.string))
