print(sum(map(lambda x:x*x,filter(lambda x:x%3,range(1200000)))),len(list(map(str,range(500000)))))
