from ipaddress import get_mixed_type_key, ip_address, ip_network, v4_int_to_packed, v6_int_to_packed

print(sorted([ip_address("::1"), ip_network("10.0.0.0/8"), ip_address("10.0.0.0")], key=get_mixed_type_key))
print(get_mixed_type_key(ip_network("10.0.0.0/8")), get_mixed_type_key(1))
for pack in (v4_int_to_packed, v6_int_to_packed):
    for number in (258, -1, 2**32):
        try:
            print(pack(number))
        except ValueError as error:
            print(error)
