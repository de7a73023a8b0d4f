import inspect
import marshal
import re._parser
import textwrap
import uuid

print([re._parser.parse(pattern).getwidth() for pattern in ("ab?", "a|bcd", r"\d+", "(?:xy){2,3}$")])
print(marshal.loads(marshal.dumps({"a": [1, 2.5, (None, b"x")]})), uuid.uuid4().is_safe)
print(inspect._signature_from_callable(textwrap.dedent, sigcls=inspect.Signature).parameters["text"].kind is inspect._POSITIONAL_OR_KEYWORD)


class Marking(textwrap.TextWrapper):
    def _munge_whitespace(self, text):
        return super()._munge_whitespace(text).replace("_", " ")

    def _handle_long_word(self, chunks, line, used, width):
        super()._handle_long_word(chunks, line, used, width - 1)
        line.append("~")

    def _wrap_chunks(self, chunks):
        return [line.upper() for line in super()._wrap_chunks(chunks)]


print(Marking(8, fix_sentence_endings=True).wrap("one_two. It unpronounceable\tend"))
