import copy
d={"a":[{"x":i,"y":[1,2,"s"]} for i in range(50)]}
print(sum(len(copy.deepcopy(d)["a"]) for _ in range(500)))
