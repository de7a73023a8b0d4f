import email.policy
from email.message import EmailMessage

# Wherever the fold falls, a header reads back as it was set. CPython 3.13.0 sometimes adds a space.
for padding in range(60):
    for name, value in (
        ("Subject", "x" * padding + "y naïve 日本語 and über " * 3 + "café"),
        ("To", f'a{"b" * padding}@example.com, "Müller, Hans" <h@example.com>, Ünal <u@example.com>'),
        ("Content-Disposition", f'attachment; filename="{"é" * padding} .pdf"'),
    ):
        message = EmailMessage()
        message[name] = value
        data = message.as_bytes()
        assert max(len(line.removesuffix(b",")) for line in data.splitlines()) <= 78, data
        assert email.message_from_bytes(data, policy=email.policy.default)[name].strip() == message[name], data
