import html.parser
import importlib.util
import random
import re


def recorder(base):
    class Recorder(base):
        def events(self, *pieces):
            self.seen = []
            for piece in pieces:
                self.feed(piece)
            self.close()
            return self.seen

    for hook in "starttag startendtag endtag data comment decl pi charref entityref".split():
        setattr(Recorder, "handle_" + hook, lambda self, *details, hook=hook: self.seen.append((hook, *details, self.getpos())))
    return Recorder


class Counting(recorder(html.parser.HTMLParser)):
    tags = 0

    def parse_starttag(self, i):
        self.tags += 1
        return super().parse_starttag(i)

    def parse_bogus_comment(self, i, report=1):
        return super().parse_bogus_comment(i, report=0)


counting = Counting(convert_charrefs=False)
print(counting.events("<!DOCTYPE x><a href='é' b>t&amp;\n&#65;<br/", "><!bogus><!-- c --><script>1<2</script><?pi></a> <open"), counting.tags)

spec = importlib.util.find_spec("html.parser")
changed = importlib.util.module_from_spec(spec)
spec.loader.exec_module(changed)
changed.piclose = re.compile(r"\?>")
print(recorder(changed.HTMLParser)().events("<?a > b?>"), recorder(html.parser.HTMLParser)().events("<?a > b?>"))
print(changed.attrfind_tolerant.match(" a = 'b' c", 1).groups(), changed.tagfind_tolerant.match("p class").group(0, 1))


class Stepwise(recorder(html.parser.HTMLParser)):
    def updatepos(self, i, j):
        return super().updatepos(i, j)


PARTS = "<a <script> </script> </ < > / /> = ' \" b=c <!-- --> <! <? & &# amp ; 65 x é".split() + [" ", "\n"]
chooser = random.Random(1)
differing = []
for trial in range(400):
    pieces = ["".join(chooser.choices(PARTS, k=5)) for _ in range(2)]
    options = {"convert_charrefs": trial % 2}
    if Stepwise(**options).events(*pieces) != Stepwise.__base__(**options).events(*pieces):
        differing.append(pieces)
print(differing)
