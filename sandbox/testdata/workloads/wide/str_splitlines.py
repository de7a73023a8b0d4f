t="def foo(x): return x  # é\n\n    y = 2\n"*3000
print(sum(1 for _ in range(100) for l in t.splitlines() if l.strip() and not l.lstrip().startswith("#")))
