import copy
import weakref


class Node:
    def __init__(self, name):
        self.name = name

    def __repr__(self):
        return self.name


nodes = [Node(name) for name in "abc"]
values = weakref.WeakValueDictionary({(node.name,): node for node in nodes})
keys = weakref.WeakKeyDictionary({node: [node.name] for node in nodes})
print(copy.deepcopy(values)["a",] is nodes[0], list(({0: nodes[1]} | values).items()))
twin = copy.deepcopy(keys)
twin[nodes[0]].append(1)
print(list(twin.items()), keys[nodes[0]], values.popitem(), keys.popitem())
members = weakref.WeakSet(nodes)
reference = weakref.ref(nodes[0])
print(set(copy.copy(members)) == set(nodes), copy.deepcopy([reference])[0] is reference)
try:
    weakref.WeakKeyDictionary().popitem()
except KeyError as error:
    print(error)
