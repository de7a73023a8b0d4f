import heapq
h=[]
for i in range(300000): heapq.heappush(h,i*7919%100003)
print(sum(heapq.heappop(h) for _ in range(200000)),heapq.nlargest(3,h))
