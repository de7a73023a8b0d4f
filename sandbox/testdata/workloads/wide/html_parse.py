from html.parser import HTMLParser
import html
class P(HTMLParser):
    n=0
    def handle_starttag(s,t,a): s.n+=1
p=P(); p.feed("<p class='a'>x &amp; y</p>"*20000); print(p.n,len(html.escape("<a>&"*500000)))
