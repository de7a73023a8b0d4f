import traceback

inner = ExceptionGroup("inner", [KeyError(i) for i in range(4)])
inner.__cause__ = OSError("why")
last = ValueError("two\nlines")
last.add_note("a note\nin two")
group = ExceptionGroup("outer", [inner, last, ExceptionGroup("deep", [ExceptionGroup("deeper", [TypeError()])])])
print(*traceback.format_exception(group), sep="")
print(*traceback.TracebackException.from_exception(group, max_group_width=3, max_group_depth=2).format(), sep="")
print(*traceback.format_exception_only(group, show_group=True), sep="")

for text in ["x = (1,\n2", "  a\n", "f(a b)", "print 'é' +"]:
    try:
        compile(text, "m.py", "exec")
    except SyntaxError as error:
        captured = traceback.TracebackException.from_exception(error)
        print(*captured.format_exception_only(), captured.lineno, captured.filename, sep="")
print(traceback.format_exception_only(SyntaxError("plain")), traceback.format_exception(None))


class Short(traceback.StackSummary):
    def format_frame_summary(self, frame_summary, **options):
        return None if frame_summary.name == "<module>" else frame_summary.name


def outer():
    return (lambda: Short.extract(traceback.walk_stack(__import__("sys")._getframe()), limit=3).format())()


print(outer(), traceback.FrameSummary("f.py", 3, "g", line=" x ") == ("f.py", 3, "g", "x"))
error = None
for i in range(3000):
    newer = ValueError(i)
    newer.__context__, error = error, newer
print(len(traceback.format_exception(error)))
