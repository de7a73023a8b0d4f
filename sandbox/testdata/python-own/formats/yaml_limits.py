import yaml


def message(kind, function, *args):
    try:
        function(*args)
    except kind as error:
        return str(error)
    return "nothing raised"


# Aliases share one object, and merges keep each key at most twice, so neither multiplies.
laughs = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(60))
loaded = yaml.safe_load(laughs)
assert loaded["a60"][0] is loaded["a60"][2] is loaded["a59"]
assert len(yaml.safe_dump(loaded)) < 20 * len(laughs)
merges = "a0: &a0 {x: 1}\n" + "".join(f"a{i + 1}: &a{i + 1} {{<<: [*a{i}, *a{i}, *a{i}]}}\n" for i in range(60))
assert yaml.safe_load(merges)["a60"] == {"x": 1}
assert "recursion" in message(RecursionError, yaml.safe_load, "[" * 5000 + "]" * 5000)
assert "depth" in message(yaml.YAMLError, yaml.safe_load, "[" * 100_000)


class Counting(yaml.SafeLoader):
    def compose_node(self, parent, index):
        pass


assert "compose_node" in message(NotImplementedError, yaml.load, "a", Counting)
assert "end_mark" in message(NotImplementedError, lambda: yaml.compose("a").end_mark.line)
assert "yaml.scan" in message(NotImplementedError, lambda: yaml.scan)
assert "boundary" in message(Exception, yaml.unsafe_load, "!!python/object/apply:os.system [ls]")
