import re
L=[f"2024-01-02 ERROR user{i} took {i%500}ms" for i in range(1000)]
print(sum(int(m.group(2)) for _ in range(200) for l in L if (m:=re.search(r"(\w+) took (\d+)ms",l))))
