from collections import deque
n=400; seen={(0,0)}; q=deque([(0,0)])
while q:
    x,y=q.popleft()
    for dx,dy in ((1,0),(0,1),(-1,0),(0,-1)):
        p=(x+dx,y+dy)
        if 0<=p[0]<n and 0<=p[1]<n and p not in seen: seen.add(p); q.append(p)
print(len(seen))
