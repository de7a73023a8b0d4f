from itertools import *
print(sum(1 for p in permutations(range(9)) if p[0]<p[1]),sum(a*b for a,b in product(range(600),repeat=2)),sum(islice(accumulate(cycle([1,2])),500000)),len(list(chain.from_iterable([i,i] for i in range(200000)))))
