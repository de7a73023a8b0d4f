import cmd
import io


class Shell(cmd.Cmd):
    use_rawinput = False
    prompt = "> "

    def do_add(self, rest):
        """Add numbers."""
        print(sum(map(int, rest.split())))

    def do_EOF(self, rest):
        return True

    def help_numbers(self):
        print("Whole ones only.")


shell = Shell(stdin=io.StringIO("add 1 2\n\n?\nhelp add\nhelp numbers\nhelp nope\n!ls\nnope 1\n"))
shell.cmdloop("Hello")
shell.columnize([f"item{number**3}" for number in range(11)], 40)
print(shell.completenames("a"), shell.parseline(" add-1 "))
