import copy
from ipaddress import *

A, N = ip_address, ip_network
KINDS = "private global loopback multicast link_local unspecified reserved".split()


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


for text in "0.0.0.0 8.8.8.8 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.32.0.1 192.0.0.9 224.0.0.1 255.255.255.255 :: ::1 2001:db8::1 2001:3::1 2606:4700:0:0:1::1 fe80::1 ff02::1 fd00::".split():
    a = A(text)
    print(repr(a), int(a), a.packed, a.version, a.exploded, a.reverse_pointer, [getattr(a, "is_" + kind) for kind in KINDS])
for text in "10.0.0.0/8 0.0.0.0/0 100.64.0.0/12 1.2.3.4 1.2.3.0/255.255.255.0 1.2.3.0/0.0.0.63 fc00::/7 2001:db8::/126".split():
    n = N(text)
    print(repr(n), n.num_addresses, n.broadcast_address, n.with_netmask, n.with_hostmask, n.exploded, n[0], n[-1], [getattr(n, "is_" + kind) for kind in KINDS])
for text in ["", "1.2.3", "1..2.3", "1.2.3.x", "1.2.3.1000", "1.2.3.04", "1.2.3.256", "1.2.3.4/8", -1, 2**32, b"abc"]:
    show(f"IPv4Address({text!r})")
for text in ["1:2", "1::2::3", ":1::2", "1::2:", "1:2:3", "::g", "::12345", "::1.2.3", "1:2:3:4::5:6:7:8", "1:2:3:4:5:6:7:8:9:0", "::1%"]:
    show(f"IPv6Address({text!r})")
show(r"""
A(1), A(2**32), A(b'abcd'), A('1.2.3.4') + 256, A('::2') - 1, A('1.2.3.4') < A('1.2.3.10'), A('::1') == A(1), len({A(1), A('0.0.0.1')}), copy.deepcopy([A(1), N(1), ip_interface(1)])
(m := A('::ffff:10.0.0.1')), m.exploded, m.ipv4_mapped, m.is_private, A('::ffff:127.0.0.1').is_loopback, A('fe80::1%eth0').scope_id, A('2002:102:304::').sixtofour, A('2001:0:102:304::1').teredo, A(1).ipv6_mapped
f'{A(5):>9s} {A(5):#b} {A(5):_x} {A("::f"):#_n} {A(5)}'
A('host')
A(1) < A('::1')
A(0) - 1
N('10.0.0.1/8')
N('10.0.0.0/33')
IPv4Network('10.0.0.0/255.0.255.0')
N('10.0.0.1/8', strict=False), N(('10.0.0.0', 8)), A('10.1.1.1') in N('10.0.0.0/8'), A('::1') in N('0.0.0.0/0'), N('10.0.0.0/9') in N('10.0.0.0/8'), sorted([N('10.0.0.0/9'), N('9.0.0.0/8'), N('10.0.0.0/8')])
'10.0.0.1' in N('10.0.0.0/8')
[list(N(n).hosts()) for n in ('1.0.0.0/30', '1.0.0.0/31', '1.0.0.0/32', '::/126')], list(N('255.255.255.254/31'))
list((n := N('10.0.0.0/24')).subnets()), list(n.subnets(new_prefix=26)), n.supernet(4), n.overlaps(N('10.0.0.0/8')), n.subnet_of(N('10.0.0.0/8')), n.supernet_of(n), list(n.address_exclude(N('10.0.0.64/27')))
list(N('10.0.0.0/24').subnets(9))
N('10.0.0.0/24').supernet(new_prefix=25)
N('10.0.0.0/24')[256]
list(summarize_address_range(A('1.0.0.1'), A('1.0.0.9'))), list(collapse_addresses([N('1.0.0.128/25'), N('1.0.0.0/25'), A('1.0.1.0'), N('1.0.0.4/30'), N('0.0.0.0/31'), N('0.0.0.0/32')]))
(i := ip_interface('10.1.2.3/8')), i.ip, i.network, i.netmask, i.with_netmask, i == i.ip, i in i.network, isinstance(i, IPv4Address)
""")
