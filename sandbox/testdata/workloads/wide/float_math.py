import math
t=0.0
for i in range(1,700000): t+=math.sqrt(i)*math.sin(i)+abs(i/3)**0.5-round(t/1e9,2)
print(round(t))
