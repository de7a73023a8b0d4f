import email
from email import policy
from email.parser import BytesFeedParser, HeaderParser

RAW = """From sender Mon Jan  1 00:00:00 2024
From: =?utf-8?q?Andr=C3=A9?= <a@example.com>
To: "Doe, J." <j@example.com>, team: x@example.com (X), y@example.com;
Subject: =?iso-8859-1?b?Y2Fm6Q==?=
 =?utf-8?q?_au_lait?= today
Date: Mon, 1 Jan 24 10:30 EST
X-Raw: naïve
Received: one
Received: two
Content-Type: multipart/mixed; boundary="outer"

preamble
--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

caf=E9 soft=
break
--inner
Content-Type: text/html; charset=utf-8

<p>café</p>
--inner--
--outer
Content-Type: application/octet-stream
Content-Disposition: attachment; filename*0*=utf-8''r%C3%A9; filename*1=sume.bin
Content-Transfer-Encoding: base64

AAEC
--outer
Content-Type: message/rfc822

Subject: nested

inner body
--outer--
epilogue
""".encode()

old = email.message_from_bytes(RAW)
print(old.keys(), repr(old["subject"]), old.get_all("received"), old["absent"], old.get_unixfrom(), ascii(str(old["x-raw"])))
print(repr(old.preamble), repr(old.epilogue), old.as_bytes(unixfrom=True) == RAW)
for part in old.walk():
    print(part.get_content_type(), part.get_params(), part.get_filename(), part.get_content_charset(), part.get_payload(decode=True))

feeder = BytesFeedParser(policy=policy.default)
for start in range(0, len(RAW), 7):
    feeder.feed(RAW[start : start + 7])
new = feeder.close()
print(new["subject"], new["x-raw"], new["from"].addresses, new["to"], [str(group) for group in new["to"].groups], new["date"].datetime)
print(repr(new.get_body(("plain",)).get_content()), new.get_body().get_content(), type(new), type(new["to"]).__name__)
print([(part.get_filename(), part["content-type"].maintype, part.is_attachment()) for part in new.iter_attachments()])
print(new.as_bytes(unixfrom=True) == RAW, HeaderParser().parsestr(RAW.decode()).is_multipart())

for broken in ("no header", " indented\nA: b\n\n", "Content-Type: multipart/x\n\ntext", "Content-Type: multipart/x; boundary=b\n\n--b\n\nopen\n"):
    message = email.message_from_string(broken)
    print([type(defect).__name__ for defect in message.defects], message.is_multipart())
email.message_from_string("no header", policy=policy.strict)
