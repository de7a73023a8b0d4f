import copy
import hashlib
from itertools import product
from urllib.parse import *

U = urlparse("HTTPS://me:p@ss@Example.COM:8080/a/b;x=1?q=1&r=2#top")


def outcome(function, *arguments):
    try:
        return repr(function(*arguments))
    except ValueError as error:
        return str(error)


def digest(function, *choices):
    return hashlib.md5("\n".join(outcome(function, *case) for case in product(*choices)).encode()).hexdigest()


def texts(pieces, most):
    return ["".join(chosen) for count in range(most + 1) for chosen in product(pieces.split(), repeat=count)]


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
U, U.username, U.password, U.hostname, U.port, U.geturl(), U._replace(query='', netloc='h').geturl(), U.encode(), U.encode().decode() == U, type(U), copy.deepcopy(U) == U, U._asdict()
urlsplit(' \x00ht\ntp://[FE80::1%Eth0]:80/;p').hostname, urlsplit('a.com/b', 'https'), urlsplit('git@github.com:a/b.git'), urlsplit('x#y', allow_fragments=False), urlsplit(b'//h:1').port, urlparse(None), urlsplit('//h:').port
urlsplit('//h:x').port
urlsplit('//h:65536').port
urlsplit('//[::1')
urlsplit('//[host]')
urlsplit('//[1.2.3.4]')
urlsplit('//[v.x]')
urlsplit('//a\u2100b')
urlsplit('a', b'b')
urlsplit(b'\xff')
urlparse(5)
urlunparse(('a', 'b'))
urlunsplit('abcdef')
urlunsplit(('https', 'h', 'p', None, None)), urlunparse([b'file', b'', b'/x', b'', b'', b'']), urldefrag('http://a/b#c'), urldefrag(b'a#b').geturl(), urldefrag('a')
[urljoin('http://a/b/c/d;p?q', r) for r in ('g', './g/', '/g', '//g', '?y', '#s', '', '..', '../../../g', 'g;x=1/../y', 'mailto:x', 'a//b')], urljoin('s3://b/k', 'x'), urljoin(b'a/b', b'c')
digest(lambda url: (urlparse(url), urlparse(url).geturl(), urlsplit(url).geturl(), urldefrag(url)), texts('http: x: / a ; ? #', 4))
digest(lambda url: (lambda p: (p.username, p.password, p.hostname, p.port))(urlsplit('//' + url)), texts('A : @ 1 [::1] ]', 4))
digest(urljoin, ['http://h', 'http://h/', 'http://h/a//b?q#f', 'a/b', 'a', '/', 'file:///a/b', '//h/a;p', 'http:'], texts('/ . .. a ;x ?y http:', 3))
quote('a b/é~?'), quote('a/b:', safe=':'), quote(b'\xff/', b''), quote('é', encoding='latin-1'), quote('€', 'é', 'ascii', 'replace'), quote_plus('a b+/'), quote_from_bytes(bytearray(b' '))
quote(1)
quote(b'a', encoding='utf-8')
quote('é', encoding='ascii')
unquote('%C3%A9%zz%4%+1+é%ff%41'), unquote('%e9', 'latin-1'), unquote(b'%41'), unquote_plus('a+%2B'), unquote_to_bytes('é%00%')
unquote(None)
unquote('%ff', errors='strict')
parse_qs('a=1&a=2&b=&c&d=x+%26=&&=e'), parse_qsl('b=&c&&', keep_blank_values=True), parse_qsl(b'a=%ff;b=2', separator=';'), parse_qs(None), parse_qsl('', strict_parsing=True)
parse_qs('a', strict_parsing=True)
parse_qs('a=1&b=2', max_num_fields=1)
parse_qs('a', separator='')
urlencode({'q': 'a b/', 1: None, b'k': b'\xff', 'l': [1, 2]}), urlencode([('l', [1, 'é', b' ']), ('n', 5), ('e', ())], doseq=True), urlencode({'a': ' /'}, safe='/', quote_via=quote), urlencode([])
urlencode('a=1')
urlencode([['a', 1]])
""")
