def f(x):
    match x:
        case {"t":"a","v":v}: return v
        case [a,b]: return a+b
        case int(): return x
        case _: return 0
D=[{"t":"a","v":1},[1,2],3,"s"]
print(sum(f(x) for _ in range(100000) for x in D))
