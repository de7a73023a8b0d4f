t="Some Text, with é here!\n"*10000
print(sum(len(t.replace("Text","T").replace("é","e").upper()) for _ in range(100)))
