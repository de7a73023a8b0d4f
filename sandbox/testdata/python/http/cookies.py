import copy
from http.cookies import CookieError, SimpleCookie

for header in ('a=1; b="x\\073 \\"y\\""; Path=/; Secure', "id=7; Expires=Wed, 21 Oct 2015 07:28:00 GMT; max-age=5", "Path=/; a=1", "a=1; junk"):
    jar = SimpleCookie(header)
    print(repr(jar), repr(jar.output()), copy.deepcopy(jar) == jar)
jar = SimpleCookie({"note": "é, ok;"})
jar["note"].update({"HttpOnly": True, "SameSite": "Lax"})
print(jar, repr(jar["note"]), jar["note"].value)
for attempt in (lambda: jar.load({"a b": 1}), lambda: jar.load({"path": 1}), lambda: jar["note"].update({"colour": 1})):
    try:
        attempt()
    except CookieError as error:
        print(error)
