import bisect

scores = [10, 20, 20, 30]
print(bisect.bisect_left(scores, 20), bisect.bisect(scores, 20), bisect.bisect_right(scores, 5, 1, 3))
bisect.insort(scores, 25)
print(scores)

rows = [("a", 1), ("b", 3)]
bisect.insort_left(rows, ("c", 3), key=lambda row: row[1])
print(rows, bisect.bisect_left(rows, 3, key=lambda row: row[1]))

for call in (lambda: bisect.bisect(scores, 1, -1), lambda: bisect.bisect(scores, "x"), lambda: bisect.bisect(scores)):
    try:
        call()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
