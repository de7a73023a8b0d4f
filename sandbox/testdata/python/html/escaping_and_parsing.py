import html
from html import entities
from html.parser import HTMLParser


class Recorder(HTMLParser):
    def __init__(self, **options):
        super().__init__(**options)
        self.events = []


for hook in 'starttag endtag data comment decl pi charref entityref'.split():
    setattr(Recorder, 'handle_' + hook, lambda self, *args, hook=hook: self.events.append((hook, *args, self.getpos())))
Recorder.unknown_decl = Recorder.handle_decl


def events(*pieces, **options):
    parser = Recorder(**options)
    for piece in pieces:
        parser.feed(piece)
    parser.close()
    return parser.events, parser.get_starttag_text()


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
html.escape('<a b="c\'">&'), html.escape('"<', quote=False)
html.escape(None)
html.escape(b'a')
html.unescape(None)
html.unescape('&amp;lt; &lt &notit; &notin; &nLt; &nope; & &# &#x; &#65&#x42; &#0;&#1;&#13;&#128;&#129;&#xd800;&#xfffe;&#99999999999;')
len(entities.html5), entities.html5['gt;'], entities.name2codepoint['euro'], entities.codepoint2name[38], entities.entitydefs['lang']
events('<!DOCTYPE html>\n<P CLASS=a b = "é&amp;" c d=\'\'>x &lt; y<br/><!-- c --></P ><?pi?><![CDATA[z]]><!x>')
events('<script>a<b>&lt;</scr', 'ipt >c')
events('<a hr', 'ef=x/>&am', 'p;')
events('a &amp; &#65; &#x41 & b', convert_charrefs=False)
events('1 < 2 </> </ 3> <a b="')
events('<![x y')
events(b'a')
""")
