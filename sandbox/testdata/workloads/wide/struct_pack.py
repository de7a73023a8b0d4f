import struct
print(sum(struct.unpack("<IH",struct.pack("<IH",i,i&255))[1] for i in range(500000)))
