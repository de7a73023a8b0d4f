import argparse
import os


class Wide(argparse.ArgumentDefaultsHelpFormatter, argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog):
        super().__init__(prog, max_help_position=40)

    def _get_default_metavar_for_optional(self, action):
        return f"<{action.dest}>"


for columns, formatter in (("80", argparse.HelpFormatter), ("44", argparse.RawTextHelpFormatter), ("100", Wide)):
    os.environ["COLUMNS"] = columns
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument_group("tuning", "Rarely needed.").add_argument("--jobs", "-j", type=int, default=4, help="at most %(default)s")
    parser = argparse.ArgumentParser("tool", description="Does\n  things with %(prog)s.", epilog="The end.", parents=[common], formatter_class=formatter)
    parser.add_argument("sources", nargs="+", help="files to read, " * 6)
    parser.add_argument("--range", nargs=2, metavar=("LOW", "HIGH"), required=True)
    parser.add_argument("--colour", action=argparse.BooleanOptionalAction, help="use\ncolour")
    parser.add_argument("--hidden", help=argparse.SUPPRESS)
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--mode", choices=["fast", "slow"], help="one of %(choices)s")
    either.add_argument("--tag", nargs="*")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    build = commands.add_parser("build", aliases=["b"], help="build it")
    build.add_argument("target", nargs="?", default="all", help="what to build")
    parser.print_help()
    build.print_help()

nested = argparse.ArgumentParser("nested")
outer = nested.add_mutually_exclusive_group()
outer.add_argument("-a")
inner = outer.add_mutually_exclusive_group(required=True)
inner.add_argument("-b")
inner.add_argument("-c")
nested.print_usage()
