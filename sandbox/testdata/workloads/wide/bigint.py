import math
a,b=0,1
for i in range(100000): a,b=b,a+b
h=1
for i in range(400000): h=(h*6364136223846793005+1)%(1<<64)
print(a%1000,h,math.factorial(5000)%1009)
