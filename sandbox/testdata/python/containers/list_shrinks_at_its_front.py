for stop in 0, 1, 3, 7, 10, 99:
    for items in [], ["x"], ["x", "y", "z", "w"]:
        queue = list(range(10))
        queue[:stop] = items
        queue.append("end")
        print(queue)
queue = list(range(10))
walker = iter(queue)
next(walker)
del queue[:2]
print(list(walker))
queue[:4] = queue
queue[::-1] = queue
print(queue)
