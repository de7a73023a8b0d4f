import collections
import re

import yaml
from yaml.constructor import ConstructorError


class Template(yaml.SafeLoader):
    def construct_mapping(self, node, deep=False):
        keys = [self.construct_object(key) for key, _ in node.value]
        if len(set(keys)) < len(keys):
            raise ConstructorError(None, None, "duplicate key", node.start_mark)
        return super().construct_mapping(node, deep) | {"line": node.start_mark.line + 1}


Template.add_constructor("!Ref", lambda loader, node: ("ref", loader.construct_scalar(node)))
Template.add_multi_constructor("!Fn", lambda loader, suffix, node: {suffix: loader.construct_sequence(node, deep=True)})
Template.add_implicit_resolver("!Ref", re.compile(r"\$\w+"), ["$"])
print(yaml.load("a: !Ref b\nc:\n  d: !FnJoin [$e, [1]]", Template), yaml.safe_load("$e"))
for text, loader in ("{a: 1, a: 2}", Template), ("!Ref a", yaml.SafeLoader):
    try:
        yaml.load(text, Loader=loader)
    except yaml.YAMLError as error:
        print(error.problem)


class Literal(yaml.SafeLoader):
    yaml_implicit_resolvers = {k: [r for r in v if not r[0].endswith(("bool", "timestamp"))] for k, v in yaml.SafeLoader.yaml_implicit_resolvers.items()}


Literal.add_constructor(yaml.resolver.BaseResolver.DEFAULT_MAPPING_TAG, lambda loader, node: collections.OrderedDict(loader.construct_pairs(node)))
Literal.add_constructor(None, lambda loader, node: node.tag)
print(yaml.load("on: 2020-01-02\nn: 1\nt: !what [1]", Literal))


class Pretty(yaml.SafeDumper):
    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, False)

    def ignore_aliases(self, data):
        return True

    def write_line_break(self, data=None):
        super().write_line_break(data)
        if len(self.indents) == 1:
            super().write_line_break()


Pretty.add_representer(str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None))
Pretty.add_representer(type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", ""))
Pretty.add_representer(tuple, lambda dumper, items: dumper.represent_sequence("!pair", items, flow_style=True))
Pretty.add_multi_representer(dict, lambda dumper, entries: dumper.represent_dict(entries.items()))
shared = ["x", None]
print(yaml.dump({"a": shared, "b": {"c": shared, "run": "one\ntwo\n"}, "d": (1, None), "e": collections.OrderedDict(z=1, a=None)}, Dumper=Pretty))


class Monster(yaml.YAMLObject):
    yaml_tag = "!Monster"

    def __init__(self, name, friend=None):
        self.name, self.friend = name, friend


loop = Monster("a")
loop.friend = loop
again = yaml.load(yaml.dump(loop), yaml.FullLoader)
print(yaml.dump(loop), again.friend is again)
yaml.add_representer(slice, lambda dumper, s: dumper.represent_scalar("!slice", f"{s.start}..{s.stop}"))
yaml.add_constructor("!slice", lambda loader, node: slice(*map(int, node.value.split(".."))))
print(yaml.dump(slice(1, 2)))
yaml.add_implicit_resolver("!slice", re.compile(r"\d+\.\.\d+$"))
print(yaml.dump([slice(1, 2), "3..4"]), yaml.full_load("5..6"))
