import re

for wrap in lambda data: data, memoryview:
    data = bytearray(b"a" * 3000)
    subject = wrap(data)
    results = [*re.findall(b".+", subject), re.sub(b"x", b"", subject), *re.split(b"x", subject), re.match(b".+", subject)[0]]
    if wrap is memoryview:
        results = results[:1] + results[2:]
    data[:3] = b"new"
    print([bytes(result[:4]) for result in results])
