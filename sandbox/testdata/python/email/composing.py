import datetime
import email
from email import encoders, policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

message = EmailMessage()
message["Subject"] = "Hello wörld and more wörds that go on and on and on for a véry long time indeed, yes"
message["From"] = Address("José García", "jose", "example.com")
message["To"] = [f"Person Number{number} <person{number}@example.com>" for number in range(4)]
message["Date"] = datetime.datetime(2024, 2, 29, 12, tzinfo=datetime.UTC)
message.set_content("Short, and ünïcode.\n")
message.add_alternative("<p>" + "long line " * 20 + "é</p>", subtype="html")
message.add_attachment(bytes(range(70)), "application", "octet-stream", filename="résumé " + "long " * 15 + ".bin")
message.set_boundary("outer")
message.get_payload(0).set_boundary("inner")
print(message.as_string(), message.as_bytes(policy=policy.SMTP)[-60:], str(message)[:120], sep="\n")
again = email.message_from_bytes(bytes(message), policy=policy.default)
print(again["subject"] == message["subject"], next(again.iter_attachments()).get_content() == bytes(range(70)))

for name, value in (("Subject", "twice"), ("X-Note", "one\nBcc: two")):
    try:
        message[name] = value
    except ValueError as error:
        print(error)

old = MIMEMultipart("related", boundary="b")
old["Subject"] = Header("日本語のテキスト " * 5, "utf-8", header_name="Subject")
old.add_header("X-File", "inline", filename="é.txt", flag=None)
for part in (MIMEText("plain"), MIMEText("é", "html"), MIMEText("é ", _charset="latin-1"), MIMEImage(b"GIF89a.."), MIMEApplication(b"a b=\xff", _encoder=encoders.encode_quopri)):
    old.attach(part)
old.set_param("type", "text/html")
print(old.as_string(), policy.SMTPUTF8)

anonymous = MIMEMultipart(_subparts=[MIMEText("x")])
print(anonymous.as_string().count(anonymous.get_boundary()))
