import argparse
import contextlib
import os
import sys

os.environ["COLUMNS"] = "200"


class Pairs(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, dict(value.split("=") for value in values))


def even(text):
    if int(text) % 2:
        raise argparse.ArgumentTypeError(f"{text} is odd")
    return int(text)


parser = argparse.ArgumentParser("tool", usage="%(prog)s ...")
parser.add_argument("--version", action="version", version="%(prog)s 1.0")
parser.add_argument("-v", "--verbose", action="count", default=0)
parser.add_argument("-n", type=even, default="2")
parser.add_argument("-I", action="append", default=["base"])
parser.add_argument("--set", action=Pairs, nargs="+", deprecated=True)
either = parser.add_mutually_exclusive_group()
either.add_argument("-a", action="store_true")
either.add_argument("-b", nargs="?", const="bare", choices=["bare", "x"])
parser.add_argument("first", nargs="*")
parser.add_argument("last")

git = argparse.ArgumentParser("git")
commands = git.add_subparsers(dest="command", required=True)
run = commands.add_parser("run")
run.add_argument("rest", nargs=argparse.REMAINDER)
run.set_defaults(handler="running")
commands.add_parser("stop")

for parse, lines in {
    parser.parse_args: ["x", "-vvan4 x y z", "-Ip -I q --verb -b -- -x", "-n=-6 -1", "x --set a=1 b=2", "", "-n 3 x", "-n q x", "-n", "--ver", "--vers", "-a -bx x", "-b y x", "-a=1 x", "x -v y"],
    parser.parse_known_args: ["x --other 1 -vq"],
    parser.parse_intermixed_args: ["x -v y -n 8 z"],
    git.parse_args: ["run ls -l", "", "walk", "stop now"],
}.items():
    for line in lines:
        try:
            with contextlib.redirect_stderr(sys.stdout):
                print(parse(line.split()))
        except SystemExit as ending:
            print("status", ending.code)

print(parser.add_argument("--last-one", type=int), argparse.ArgumentError, argparse.FileType("w", encoding="ascii"))
for flags, options in ((["-v"], {}), (["p"], {"required": True}), (["-z"], {"action": "nope"}), (["-z"], {"metavar": ("a", "b")})):
    try:
        parser.add_argument(*flags, **options)
    except (argparse.ArgumentError, TypeError, ValueError) as error:
        print(type(error).__name__, error)
