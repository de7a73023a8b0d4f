import heapq
g={i:[((i*7+j)%20000,j+1) for j in range(5)] for i in range(20000)}
for _ in range(4):
    d={0:0}; h=[(0,0)]
    while h:
        c,u=heapq.heappop(h)
        if c>d[u]: continue
        for v,w in g[u]:
            if c+w<d.get(v,1<<60): d[v]=c+w; heapq.heappush(h,(c+w,v))
print(sum(d.values()))
