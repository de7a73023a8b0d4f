import configparser, io
from configparser import ConfigParser, ExtendedInterpolation, RawConfigParser


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def parsed(text, kind=ConfigParser, **options):
    parser = kind(**options)
    parser.read_string(text)
    return parser


def contents(text, **options):
    return {name: dict(section) for name, section in parsed(text, **options).items()}


text = """
[DEFAULT]
root = /srv
; a comment
[server one]
Port: 80
path = %(root)s/x 100%% # kept
debug = Yes
requires =
    a >= 1

    # skipped
    b
[empty]
"""
p = parsed(text, converters={"words": str.split})
s = p["server one"]
for step in [p.sections, p.defaults, lambda: list(p), lambda: len(p), lambda: p.options("server one"), lambda: p.items("server one", raw=True), lambda: dict(s),
             lambda: (s, s.name, len(s), "PORT" in s, "x" in p), lambda: (s.getint("port"), s.getfloat("port"), s.getboolean("debug"), s.getwords("requires")),
             lambda: (s.get("x"), s.getint("x", 5), p.get("x", "y", fallback=None)), lambda: p.get("server one", "path", vars={"root": 1}),
             lambda: p.get("x", "y"), lambda: p.getint("empty", "y"), lambda: s.getboolean("port"), lambda: s.getint("debug"), lambda: s["x"], lambda: p["x"],
             lambda: p.add_section("empty"), lambda: p.add_section("DEFAULT"), lambda: p.set("empty", "a", 1), lambda: p.set("empty", "a", "5%"),
             lambda: p.set("x", "a", "b"), lambda: (p.has_option("empty", "root"), p.has_option("x", "root"), p.has_section("DEFAULT")),
             lambda: (p.remove_option("server one", "debug"), p.remove_option("empty", "root"), p.remove_section("empty")), lambda: s.pop("root")]:
    show(step)
p["new"] = {"A": 1}
p["new"]["b"] = "2"
p.read_dict({"new": {"c": 3.5}})
for spaces in [True, False]:
    out = io.StringIO()
    p.write(out, space_around_delimiters=spaces)
    print(out.getvalue())
for options in [{"kind": RawConfigParser}, {"interpolation": None}, {"inline_comment_prefixes": "#"}, {"empty_lines_in_values": False}, {"defaults": {"K": 1}},
                {"delimiters": ["="], "allow_no_value": True}, {"default_section": "empty"}]:
    show(lambda: contents(text, **options))
for bad in ["a = 1", "[a]\n[a]", "[a]\nb = 1\nB = 2", "[a]\nbare\n= 1", "[a]\nb = %(c)s", "[a]\nb = %(b)s", "[a]\nb = %x", "[a]\nb = %(c"]:
    show(lambda: contents(bad))
show(lambda: contents("[a]\nb = 1\n[a]\nb = 2", strict=False))
show(lambda: contents("[a]\nb\n  c", allow_no_value=True))
for value in ["${b:y}$$", "${nope}", "${b:nope}", "${a:b:c}", "$x", "${x}"]:
    show(lambda: contents(f"[a]\nx = {value}\n[b]\ny = ${{z}}!\nz = 1", interpolation=ExtendedInterpolation()))
keeping = ConfigParser()
keeping.optionxform = str
keeping.read_file(["[a]\n", "Key = 1\n"])
print(dict(keeping["a"]), issubclass(configparser.NoOptionError, configparser.Error))
