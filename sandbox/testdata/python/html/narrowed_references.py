import html
import re

TEXT = "&amp &amp; &#65 &#x41; &notit;"
usual, html._charref = html._charref, re.compile(r"&(#x\w+;|\w+;)")
print(html.unescape(TEXT))
html._charref = usual
print(html.unescape(TEXT))
