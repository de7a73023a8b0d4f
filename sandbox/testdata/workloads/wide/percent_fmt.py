print(sum(len("%s:%d %.2f"%("a",i,i/3))+len(repr(i/7))+len(str([i,"a"])) for i in range(120000)))
