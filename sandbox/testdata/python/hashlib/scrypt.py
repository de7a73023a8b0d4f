import hashlib

print(hashlib.scrypt(b"password", salt=b"salt", n=1024, r=8, p=2).hex())
for n, dklen in ((3, 8), (16, 0), (2**20, 8)):
    try:
        hashlib.scrypt(b"", salt=b"", n=n, r=8, p=1, dklen=dklen)
    except ValueError as error:
        print("refused", n, dklen)
