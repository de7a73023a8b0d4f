def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


from graphlib import CycleError, TopologicalSorter

sorter = TopologicalSorter({"d": "bc", "c": "a", "b": "a"})
each("""
list(TopologicalSorter({"d": "bc", "c": "a", "b": "a", "e": ""}).static_order()), list(TopologicalSorter().static_order())
list(TopologicalSorter({1: [2], 2: [3], 3: [1], 0: [1]}).static_order())
TopologicalSorter({1: [1]}).prepare()
len(list(TopologicalSorter({n: [n + 1] for n in range(5000)}).static_order())), issubclass(CycleError, ValueError)
sorter.get_ready()
sorter.add("e", "d"), sorter.prepare(), sorter.get_ready(), sorter.get_ready(), sorter.is_active()
sorter.prepare()
sorter.add("f")
sorter.done("z")
sorter.done("b")
sorter.done("a"), sorter.get_ready()
sorter.done("a")
sorter.done("b", "c"), sorter.done(*sorter.get_ready()), sorter.done(*sorter.get_ready()), bool(sorter)
""")
