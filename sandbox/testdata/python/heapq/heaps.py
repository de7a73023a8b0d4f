def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from heapq import *
from itertools import count, islice

numbers = [n * 37 % 101 for n in range(300)]
heap = numbers[:20]
each("""
heapify(heap), heap
heappush(heap, 5), heappop(heap), heapreplace(heap, 50), heappushpop(heap, -1), heappushpop(heap, 60), heap
[heappop(heap) for _ in range(len(heap))], heappushpop(heap, 1)
heappop(heap)
heapreplace(heap, 1)
heappush((), 1)
heappop(None)
heappush([(1, {})], (1, {1: 1}))
heappush([1], "a")
nsmallest(4, numbers), nlargest(4, iter(numbers)), nlargest(0, numbers), nsmallest(9, "bca"), nlargest(1, [])
nsmallest(5, range(300), key=numbers.__getitem__), nlargest(5, range(300), key=numbers.__getitem__)
list(merge([1, 3], [1.0, 2], [])), list(merge()), list(merge(["ccc", "a"], ["bb", "d"], key=len, reverse=True)), list(islice(merge(count(0, 2), count(1, 3)), 6))
""")
