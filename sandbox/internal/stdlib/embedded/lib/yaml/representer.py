"""From Python values to nodes."""

from __future__ import annotations

import collections
import datetime
import types

from ._hooks import CORE, register
from .error import YAMLError
from .nodes import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class RepresenterError(YAMLError):
    """A value that no node can be made of."""


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style


class BaseRepresenter:
    """Makes nodes with the representers that were added."""

    yaml_representers: dict[type | None, Callable[[Any, Any], Node]] = {}
    yaml_multi_representers: dict[type | None, Callable[[Any, Any], Node]] = {}

    serialize: Callable[[Node], None]

    def __init__(self, default_style: str | None = None, default_flow_style: bool | None = False, sort_keys: bool = True) -> None:
        self.default_style, self.default_flow_style, self.sort_keys = default_style, default_flow_style, sort_keys
        # By id. Each value is kept beside its node, so that no id is used twice.
        self._shared: dict[int, tuple[Node, object]] = {}
        self._current: object = None

    @classmethod
    def add_representer(cls, data_type: type | None, representer: Callable[[Any, Any], Node]) -> None:
        """Have representer(dumper, value) make the nodes for exactly one type, or for any unknown one if it is None."""
        register(cls, "yaml_representers", data_type, representer)

    @classmethod
    def add_multi_representer(cls, data_type: type | None, representer: Callable[[Any, Any], Node]) -> None:
        """Have representer(dumper, value) make the nodes for a type and its subclasses."""
        register(cls, "yaml_multi_representers", data_type, representer)

    def ignore_aliases(self, data: Any) -> bool:
        """Tell whether a value is written in full each time that it occurs."""
        return False

    def represent(self, data: Any) -> None:
        """Write a value as one document."""
        self.serialize(self.represent_data(data))
        self._shared.clear()

    def represent_data(self, data: Any) -> Node:
        """Return the node for a value."""
        self._current = None if self.ignore_aliases(data) else data
        if self._current is not None and id(data) in self._shared:
            return self._shared[id(data)][0]
        if make := self.yaml_representers.get(type(data)):
            return make(self, data)
        for cls in *type(data).__mro__, None:
            if make := self.yaml_multi_representers.get(cls):
                return make(self, data)
        make = self.yaml_representers.get(None)
        return make(self, data) if make else ScalarNode(CORE + "str", str(data))

    def _share[N: Node](self, node: N) -> N:
        if self._current is not None:
            self._shared[id(self._current)] = node, self._current
        return node

    def _choose_flow(self, node: CollectionNode, parts: Iterable[Node]) -> None:
        if node.flow_style is None:
            node.flow_style = all(map(_is_plain, parts)) if self.default_flow_style is None else self.default_flow_style

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> ScalarNode:
        """Return a node for some text."""
        return self._share(ScalarNode(tag, value, None, None, self.default_style if style is None else style))

    def represent_sequence(self, tag: str, sequence: Iterable[Any], flow_style: bool | None = None) -> SequenceNode:
        """Return a node for some items."""
        node = self._share(SequenceNode(tag, [], None, None, flow_style))
        node.value += [self.represent_data(item) for item in sequence]
        self._choose_flow(node, node.value)
        return node

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> MappingNode:
        """Return a node for a mapping, sorted if sort_keys is set and its keys allow, or for some pairs."""
        node = self._share(MappingNode(tag, [], None, None, flow_style))
        pairs = mapping
        if hasattr(mapping, "items"):
            try:
                pairs = sorted(mapping.items()) if self.sort_keys else mapping.items()
            except TypeError:
                pairs = mapping.items()
        node.value += [(self.represent_data(key), self.represent_data(value)) for key, value in pairs]
        self._choose_flow(node, (part for pair in node.value for part in pair))
        return node


class SafeRepresenter(BaseRepresenter):
    """Makes nodes for the values that have a type in YAML 1.1."""

    def ignore_aliases(self, data: Any) -> bool:
        """Tell whether a value is too simple to be worth an anchor."""
        return data is None or isinstance(data, (str, int, float, bytes)) or isinstance(data, tuple) and not data

    def represent_none(self, data: None) -> Node:
        """Return null."""
        return self.represent_scalar(CORE + "null", "null")

    def represent_str(self, data: str) -> Node:
        """Return a string."""
        return self.represent_scalar(CORE + "str", data)

    def represent_binary(self, data: bytes) -> Node:
        """Return a block of Base64."""
        import base64

        return self.represent_scalar(CORE + "binary", base64.encodebytes(data).decode(), style="|")

    def represent_bool(self, data: bool) -> Node:
        """Return true or false."""
        return self.represent_scalar(CORE + "bool", "true" if data else "false")

    def represent_int(self, data: int) -> Node:
        """Return an integer."""
        return self.represent_scalar(CORE + "int", str(data))

    def represent_float(self, data: float) -> Node:
        """Return a float, with the point that YAML 1.1 needs."""
        text = repr(data).replace("inf", ".inf").replace("nan", ".nan")
        return self.represent_scalar(CORE + "float", text if "." in text else text.replace("e", ".0e"))

    def represent_list(self, data: Iterable[Any]) -> Node:
        """Return a sequence."""
        return self.represent_sequence(CORE + "seq", data)

    def represent_dict(self, data: Any) -> Node:
        """Return a mapping."""
        return self.represent_mapping(CORE + "map", data)

    def represent_set(self, data: Iterable[Any]) -> Node:
        """Return a mapping of members to nulls."""
        return self.represent_mapping(CORE + "set", dict.fromkeys(data))

    def represent_date(self, data: datetime.date) -> Node:
        """Return a timestamp without a time."""
        return self.represent_scalar(CORE + "timestamp", data.isoformat())

    def represent_datetime(self, data: datetime.datetime) -> Node:
        """Return a timestamp."""
        return self.represent_scalar(CORE + "timestamp", data.isoformat(" "))

    def represent_yaml_object(self, tag: str, data: Any, cls: type, flow_style: bool | None = None) -> Node:
        """Return a mapping of an instance's state."""
        return self.represent_mapping(tag, data.__getstate__() or {}, flow_style=flow_style)

    def represent_undefined(self, data: Any) -> Node:
        """Refuse a value that has no representer."""
        raise RepresenterError("cannot represent an object", data)


def _dotted(named: Any) -> str:
    return f"{named.__module__}.{named.__name__}"


class Representer(SafeRepresenter):
    """Also makes nodes with Python's own tags, for any value that can be pickled."""

    def represent_complex(self, data: complex) -> Node:
        """Return a complex number."""
        if not data.imag or not data.real:
            return self.represent_scalar(CORE + "python/complex", f"{data.imag}j" if data.imag else repr(data.real))
        return self.represent_scalar(CORE + "python/complex", f"{data.real}{data.imag:+}j")

    def represent_tuple(self, data: tuple[Any, ...]) -> Node:
        """Return a sequence that loads as a tuple."""
        return self.represent_sequence(CORE + "python/tuple", data)

    def represent_name(self, data: Any) -> Node:
        """Return a tag that names a class or a function."""
        return self.represent_scalar(f"{CORE}python/name:{_dotted(data)}", "")

    def represent_module(self, data: types.ModuleType) -> Node:
        """Return a tag that names a module."""
        return self.represent_scalar(f"{CORE}python/module:{data.__name__}", "")

    def represent_ordered_dict(self, data: collections.OrderedDict[Any, Any]) -> Node:
        """Return a call of OrderedDict on a list of pairs."""
        return self.represent_sequence(f"{CORE}python/object/apply:{_dotted(type(data))}", [list(map(list, data.items()))])

    def represent_object(self, data: Any) -> Node:
        """Return how to make an object again, as its reduction says."""
        import copyreg

        reducer = copyreg.dispatch_table.get(type(data))
        maker, args, state, items, pairs = (*(reducer(data) if reducer else data.__reduce_ex__(2)), None, None, None)[:5]
        way, state = "apply", {} if state is None else state
        if maker.__name__ == "__newobj__":
            way, maker, args = "new", args[0], args[1:]
        recipe = {"args": list(args), "state": state, "listitems": list(items or ()), "dictitems": dict(pairs or ())}
        recipe = {key: part for key, part in recipe.items() if part or key == "state" and not isinstance(part, dict)}
        if way == "new" and recipe.keys() <= {"state"} and isinstance(state, dict):
            return self.represent_mapping(f"{CORE}python/object:{_dotted(maker)}", state)
        tag = f"{CORE}python/object/{way}:{_dotted(maker)}"
        return self.represent_sequence(tag, args) if recipe.keys() <= {"args"} else self.represent_mapping(tag, recipe)


def _add_representers() -> None:
    names: dict[type | None, str] = {type(None): "none", bytes: "binary", tuple: "list", None: "undefined"}
    names |= {cls: cls.__name__ for cls in (str, bool, int, float, list, dict, set, datetime.date, datetime.datetime)}
    for cls, name in names.items():
        SafeRepresenter.add_representer(cls, getattr(SafeRepresenter, "represent_" + name))
    names = {complex: "complex", tuple: "tuple", collections.OrderedDict: "ordered_dict", types.ModuleType: "module"}
    for cls, name in (names | {types.FunctionType: "name", types.BuiltinFunctionType: "name"}).items():
        Representer.add_representer(cls, getattr(Representer, "represent_" + name))
    Representer.add_multi_representer(type, Representer.represent_name)
    Representer.add_multi_representer(object, Representer.represent_object)


_add_representers()
