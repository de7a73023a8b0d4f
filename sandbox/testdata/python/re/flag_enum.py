import enum, re

print(issubclass(re.RegexFlag, enum.IntFlag), type(re.RegexFlag) is enum.EnumType, re.RegexFlag.__mro__)
print(re.I | re.M is re.M | re.I, (re.I | 1024).name, re.I._value_, re.I in re.RegexFlag, f"{re.I | re.S} {re.I:>16}")
