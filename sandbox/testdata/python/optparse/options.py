import contextlib
import optparse
import os
import sys

os.environ["COLUMNS"] = "60"
parser = optparse.OptionParser("%prog [options] FILE", version="%prog 2", prog="old", description="An old tool. " * 6, epilog="Bye.")
parser.add_option("-n", "--number", type=int, default="0x10", help="how many [%default]")
parser.add_option("-v", action="count")
parser.add_option("--point", nargs=2, type="float", action="append")
group = parser.add_option_group("Rare", "Seldom needed.")
group.add_option("--never-ever-this-long", choices=["a", "b"], help="pick one, " * 6)
group.add_option("-c", action="callback", callback=lambda option, flag, value, parser: print(option, parser.rargs))
for line in ("-vvn010 x --point 1 2 -c -- -v", "--n 1", "-n q", "--never=c", "--point 1", "-z", "--help", "--version"):
    try:
        with contextlib.redirect_stderr(sys.stdout):
            print(*parser.parse_args(line.split()))
    except SystemExit as ending:
        print("status", ending.code)
print(parser.format_option_help(optparse.TitledHelpFormatter()))
for flags, options in ((["-v"], {}), (["x"], {}), (["-q"], {"action": "store_true", "type": "int"})):
    try:
        parser.add_option(*flags, **options)
    except optparse.OptionError as error:
        print(type(error), error)
