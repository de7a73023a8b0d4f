import ast, configparser, io, os, pathlib, string, tempfile, traceback

text = "a\udc80b\ud83d\ude00\nc\udcff"
stream = io.StringIO(text)
print(ascii([stream.read(2), stream.tell(), stream.readline(2), stream.seek(4), stream.read(1), stream.seek(0, 2)]))
stream.seek(1), stream.write("\udc81\udc82"), stream.truncate(4)
print(ascii(stream.getvalue()))

data = b"caf\xe9 \xe2\x82\xac\xe2\x82\nline\xff"
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "a.txt")
    path.write_bytes(data)
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        parts = [file.read(4), file.readline(3), file.read()]
    path.write_text("".join(parts), encoding="utf-8", errors="surrogateescape")
    print(ascii(parts), path.read_bytes() == data)
    try:
        path.write_text(text, encoding="utf-8")
    except UnicodeEncodeError as error:
        print(error)

print(ascii(os.fsdecode(b"\xff")), os.fsencode("\udcff"), ascii(pathlib.PurePath("d\udc80/e\udcff.txt").stem), ascii(pathlib.PureWindowsPath("\udc80:/a").drive))
print(ascii(ast.literal_eval(repr(text))), ast.unparse(ast.parse(repr(text))), ast.dump(ast.parse(repr(text)).body[0]))
print(ascii(string.Template("$a\udc80").substitute(a=text)), ascii(traceback.format_exception_only(ValueError(text))), ascii(string.capwords(text)))
settings = configparser.ConfigParser()
settings.read_string("[s]\nk\udc80 = v\udc81")
print(ascii(dict(settings["s"])))
