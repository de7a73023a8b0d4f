import email
import http.cookiejar
from types import SimpleNamespace


class Request:
    unverifiable = False

    def __init__(self, url):
        self.url, self.headers = url, {}
        self.type, _, self.host = url.split("/")[:3]
        self.type, self.origin_req_host = self.type[:-1], self.host

    def get_full_url(self):
        return self.url

    def has_header(self, name):
        return name in self.headers

    def get_header(self, name, default=None):
        return self.headers.get(name, default)

    def add_unredirected_header(self, name, value):
        self.headers[name] = value


def receive(url, *cookies):
    headers = email.message_from_string("".join(f"Set-Cookie: {cookie}\n" for cookie in cookies))
    jar.extract_cookies(SimpleNamespace(info=lambda: headers), Request(url))


jar = http.cookiejar.CookieJar()
receive("https://a.example.org/shop/cart", "plain=1", "wide=2; Domain=example.org; Path=/; HttpOnly", "safe=3; Secure; Path=/shop/x")
receive("https://a.example.org/", "foreign=4; Domain=other.org", "old=5; Expires=Wed, 21 Oct 2015 07:28:00 GMT", "flag")
receive("http://localhost/", "near=6; Max-Age=600")
print(len(jar), sorted(map(str, jar)), [cookie.name for cookie in jar if cookie.has_nonstandard_attr("HttpOnly")])
for url in "https://a.example.org/shop/x/1", "http://a.example.org/shop/x", "http://b.example.org/shopping", "http://localhost", "http://x.org/":
    jar.add_cookie_header(request := Request(url))
    print(url, sorted(request.headers.get("Cookie", "").split("; ")))
receive("http://localhost/", "near=; Max-Age=0")
jar.clear(".example.org", "/", "wide")
print(sorted(cookie.name for cookie in jar))
