import datetime
import quopri
from email import utils
from email.header import Header, decode_header, make_header

for text in ('"Doe, J." <j@example.com>', "j@example.com (J. Doe)", "J. Doe <j@example.com>", "a@example.com, b@example.com", "a@b@c", ""):
    print(utils.parseaddr(text), utils.getaddresses([text]))
print([utils.formataddr((name, "a@example.com")) for name in ("", "Plain", "Doe, J.", "André")])
for text in ("Fri, 9 Nov 2001 01:08:47 -0530", "9 Nov 01 01:08 GMT", "Friday, 09-Nov-01 01:08:47 PDT", "Fri Nov  9 01:08:47 2001", "junk"):
    fields = utils.parsedate_tz(text)
    print(fields, fields and (utils.mktime_tz(fields), utils.parsedate_to_datetime(text)))
print(utils.formatdate(0), utils.formatdate(1e9, usegmt=True), utils.format_datetime(datetime.datetime(2024, 1, 2, 3)))
print(utils.make_msgid("tag", "example.com").endswith(".tag@example.com>"))

runs = decode_header("Re: =?iso-8859-1?q?p=F6stal?= =?utf-8?b?w6k=?= end")
print(runs, make_header(runs), make_header(runs).encode(), decode_header("plain"))
print(Header("a first clause that is long enough; a second clause, which is also long, and a third one", header_name="X-Long").encode())

data = b"caf\xe9 = 1 \n.\n" + b"long " * 30
print(quopri.encodestring(data), quopri.decodestring(quopri.encodestring(data)) == data, quopri.encodestring(b"a b_", header=True))
