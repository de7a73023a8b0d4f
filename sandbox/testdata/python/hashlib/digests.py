import hashlib
import hmac
import io


def forked(h):
    twin = h.copy()
    twin.update(bytearray(b'b' * 200))
    return h.name, h.digest_size, h.block_size, h.hexdigest()[:16], twin.digest().hex()[:16]


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
sorted(hashlib.algorithms_guaranteed)
[forked(hashlib.new(name, b'a')) for name in sorted(hashlib.algorithms_guaranteed) if 'shake' not in name]
forked(hashlib.new('SHA-256')), forked(hashlib.new('sha512_256')), forked(hashlib.md5(string=b'a', usedforsecurity=False))
hashlib.shake_128(b'a').hexdigest(5), hashlib.shake_256(b'a').copy().digest(length=3), hashlib.shake_128().block_size
[forked(blake(b'a' * size, digest_size=9, key=b'k', salt=b's', person=b'p')) for blake in (hashlib.blake2b, hashlib.blake2s) for size in (0, 64, 128, 129)]
[forked(blake(fanout=2, depth=3, leaf_size=4, node_offset=2**40, node_depth=6, inner_size=7, last_node=True)) for blake in (hashlib.blake2b, hashlib.blake2s)]
forked(hashlib.new('blake2b', b'a', digest_size=8))
hashlib.pbkdf2_hmac('sha1', b'p', b's', 3, 25).hex(), hashlib.file_digest(io.BytesIO(b'a'), 'md5').hexdigest()
hashlib.md5('a')
hashlib.md5(None)
hashlib.sha1().update(1)
hashlib.new('nope')
hashlib.new(1)
hashlib.blake2b(digest_size=65)
hashlib.blake2s(salt=b'a' * 9)
hashlib.pbkdf2_hmac('md5', b'', b'', 0)
[forked(hmac.new(b'k' * 70, b'm', digest)) for digest in ('md5', hashlib.sha256, 'sha3_256', hashlib.blake2s)]
hmac.digest(b'k', b'm', 'sha1').hex(), hmac.HMAC(b'', digestmod='md5').hexdigest(), hmac.compare_digest('a', 'a'), hmac.compare_digest(b'a', bytearray(b'ab'))
hmac.new('k', b'', 'md5')
hmac.new(b'k')
hmac.new(b'k', 'm', 'md5')
hmac.compare_digest('a', b'a')
hmac.compare_digest('é', 'a')
hmac.compare_digest(1, 1)
""")
