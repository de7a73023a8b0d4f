# Together the texts are over the memory limit, so a piece must not keep its text alive.
kept = []
for i in range(40):
    for split in (str.split, str.rsplit, str.splitlines, lambda text: text.split('\n')):
        kept.append(split('first\n' + 'x' * 8_000_000)[0])
assert kept == ['first'] * 160
