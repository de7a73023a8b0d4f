"""From nodes to Python values."""

from __future__ import annotations

import re
import sys
from types import GeneratorType

from ._hooks import CORE, register
from .error import MarkedYAMLError
from .nodes import MappingNode, Node, ScalarNode, SequenceNode

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime
    from collections.abc import Callable, Iterator
    from typing import Any

_UNDER_WAY = object()
_MOMENT = r"(\d{4})-(\d\d?)-(\d\d?)(?:[Tt \t]+(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?[ \t]*(Z|[-+]\d\d?(?::\d\d)?)?)?"


class ConstructorError(MarkedYAMLError):
    """A node that no value can be made of."""


def _require(node: Node, kind: type[Node]) -> None:
    if not isinstance(node, kind):
        raise ConstructorError(None, None, f"expected a {kind.id} node, but found {node.id}", node.start_mark)


def _split_sign(text: str) -> tuple[int, str]:
    return -1 if text[:1] == "-" else 1, text[text[:1] in ("+", "-") :].replace("_", "")


def _base_sixty[N: (int, float)](text: str, number: Callable[[str], N]) -> N:
    total = number("0")
    for place, digit in enumerate(reversed(text.split(":"))):
        total += number(digit) * 60**place
    return total


class BaseConstructor:
    """Makes strings, lists and dicts, and whatever the constructors that were added make."""

    yaml_constructors: dict[str | None, Callable[[Any, Any], Any]] = {}
    yaml_multi_constructors: dict[str | None, Callable[[Any, str, Any], Any]] = {}

    check_node: Callable[[], bool]
    get_node: Callable[[], Node | None]
    get_single_node: Callable[[], Node | None]

    def __init__(self) -> None:
        self.constructed_objects: dict[Node, Any] = {}

    @classmethod
    def add_constructor(cls, tag: str | None, constructor: Callable[[Any, Any], Any]) -> None:
        """Have constructor(loader, node) make the values with a tag, or with any unknown one if tag is None."""
        register(cls, "yaml_constructors", tag, constructor)

    @classmethod
    def add_multi_constructor(cls, tag_prefix: str | None, multi_constructor: Callable[[Any, str, Any], Any]) -> None:
        """Have multi_constructor(loader, rest_of_tag, node) make the values whose tags start with a prefix."""
        register(cls, "yaml_multi_constructors", tag_prefix, multi_constructor)

    def check_data(self) -> bool:
        """Tell whether another document follows."""
        return self.check_node()

    def get_data(self) -> Any:
        """Return the next document's value."""
        root = self.get_node()
        return root and self.construct_document(root)

    def get_single_data(self) -> Any:
        """Return the only document's value."""
        root = self.get_single_node()
        return root and self.construct_document(root)

    def construct_document(self, node: Node) -> Any:
        """Return the value of a whole tree."""
        try:
            return self.construct_object(node)
        finally:
            self.constructed_objects = {}

    def construct_object(self, node: Node, deep: bool = False) -> Any:
        """Return a node's value, which its aliases share. It is complete whatever deep is."""
        made = self.constructed_objects
        if node in made:
            if made[node] is _UNDER_WAY:
                raise ConstructorError(None, None, "found unconstructable recursive node", node.start_mark)
            return made[node]
        made[node] = _UNDER_WAY
        make = self.yaml_constructors.get(node.tag)
        made[node] = value = make(self, node) if make else self._construct_other(node)
        if type(value) is GeneratorType:
            # It yields an empty object, which the nodes inside may then refer to.
            made[node] = next(value)
            for _ in value:
                pass
        return made[node]

    def _construct_other(self, node: Node) -> Any:
        for prefix, make in self.yaml_multi_constructors.items():
            if prefix is not None and node.tag.startswith(prefix):
                return make(self, node.tag[len(prefix) :], node)
        if None in self.yaml_multi_constructors:
            return self.yaml_multi_constructors[None](self, node.tag, node)
        if None in self.yaml_constructors:
            return self.yaml_constructors[None](self, node)
        return getattr(self, "construct_" + node.id)(node)

    def construct_scalar(self, node: Node) -> Any:
        """Return a scalar's text."""
        _require(node, ScalarNode)
        return node.value

    def construct_sequence(self, node: Node, deep: bool = False) -> list[Any]:
        """Return a list of the items' values."""
        _require(node, SequenceNode)
        return [self.construct_object(item, deep=deep) for item in node.value]

    def construct_pairs(self, node: Node, deep: bool = False) -> list[tuple[Any, Any]]:
        """Return a mapping's keys and values as a list of pairs."""
        _require(node, MappingNode)
        return [(self.construct_object(key, deep=deep), self.construct_object(value, deep=deep)) for key, value in node.value]

    def construct_mapping(self, node: Node, deep: bool = False) -> dict[Any, Any]:
        """Return a dict of a mapping's keys and values."""
        _require(node, MappingNode)
        entries = {}
        for left, right in node.value:
            key = self.construct_object(left, deep=deep)
            if key.__hash__ is None:
                raise ConstructorError("while constructing a mapping", node.start_mark, "found unhashable key", left.start_mark)
            entries[key] = self.construct_object(right, deep=deep)
        return entries


class SafeConstructor(BaseConstructor):
    """Makes the types of YAML 1.1."""

    bool_values = dict.fromkeys(["yes", "true", "on"], True) | dict.fromkeys(["no", "false", "off"], False)

    def flatten_mapping(self, node: Node) -> None:
        """Replace each << key of a mapping by the pairs that it names, which go first so that the mapping's own win."""
        merges = [value for key, value in node.value if key.tag == CORE + "merge"]
        if not merges:
            return
        node.value = [pair for pair in node.value if pair[0].tag != CORE + "merge"]
        merged = []
        for merge in merges:
            for source in reversed(merge.value) if isinstance(merge, SequenceNode) else [merge]:
                if not isinstance(source, MappingNode):
                    wanted = "a mapping or list of mappings" if source is merge else "a mapping"
                    problem = f"expected {wanted} for merging, but found {source.id}"
                    raise ConstructorError("while constructing a mapping", node.start_mark, problem, source.start_mark)
                self.flatten_mapping(source)
                merged += source.value
        # A pair's first place decides the order and its last the value. Keeping the others would let merges multiply.
        last = {key: place for place, (key, _) in enumerate(merged)}
        first = {key: place for place, (key, _) in reversed(list(enumerate(merged)))}
        node.value[:0] = [merged[place] for place in sorted({*first.values(), *last.values()})]

    def construct_mapping(self, node: Node, deep: bool = False) -> dict[Any, Any]:
        """Return a dict of a mapping's keys and values, with those that it merges."""
        _require(node, MappingNode)
        self.flatten_mapping(node)
        for key, _ in node.value:
            if key.tag == CORE + "value":
                key.tag = CORE + "str"
        return super().construct_mapping(node, deep=deep)

    def construct_yaml_null(self, node: Node) -> None:
        """Return None."""
        _require(node, ScalarNode)

    def construct_yaml_bool(self, node: Node) -> bool:
        """Return a bool."""
        return self.bool_values[self.construct_scalar(node).lower()]

    def construct_yaml_int(self, node: Node) -> int:
        """Return an int, written in base 2, 8, 10, 16 or 60."""
        sign, digits = _split_sign(self.construct_scalar(node))
        if digits[:1] == "0":
            return sign * int(digits, {"b": 2, "x": 16}.get(digits[1:2], 8))
        return sign * (_base_sixty(digits, int) if ":" in digits else int(digits))

    def construct_yaml_float(self, node: Node) -> float:
        """Return a float."""
        sign, digits = _split_sign(self.construct_scalar(node).lower())
        return sign * _base_sixty(digits[1:] if digits in (".inf", ".nan") else digits, float)

    def construct_yaml_str(self, node: Node) -> Any:
        """Return a str."""
        return self.construct_scalar(node)

    def construct_yaml_binary(self, node: Node) -> bytes:
        """Return the bytes that Base64 text stands for."""
        import binascii

        try:
            return binascii.a2b_base64(self.construct_scalar(node))
        except ValueError as error:
            raise ConstructorError(None, None, f"failed to decode base64 data: {error}", node.start_mark)

    def construct_yaml_timestamp(self, node: Node) -> datetime.date:
        """Return a date, or a datetime if a time is given."""
        import datetime

        found = re.fullmatch(_MOMENT, self.construct_scalar(node))
        if found is None:
            raise ConstructorError(None, None, f"expected a timestamp, but found {node.value!r}", node.start_mark)
        day = datetime.date(*map(int, found.group(1, 2, 3)))
        if found[4] is None:
            return day
        zone = None
        if found[8]:
            sign, offset = _split_sign(found[8].replace("Z", "0"))
            hours, _, minutes = offset.partition(":")
            zone = datetime.timezone(sign * datetime.timedelta(hours=int(hours), minutes=int(minutes or 0)))
        microsecond = int(f"{found[7] or '':0<6.6}")
        return datetime.datetime.combine(day, datetime.time(int(found[4]), int(found[5]), int(found[6]), microsecond, zone))

    def construct_yaml_seq(self, node: Node) -> Iterator[list[Any]]:
        """Yield a list, then fill it."""
        items: list[Any] = []
        yield items
        items += self.construct_sequence(node)

    def construct_yaml_map(self, node: Node) -> Iterator[dict[Any, Any]]:
        """Yield a dict, then fill it."""
        entries: dict[Any, Any] = {}
        yield entries
        entries.update(self.construct_mapping(node))

    def construct_yaml_set(self, node: Node) -> Iterator[set[Any]]:
        """Yield a set, then fill it with a mapping's keys."""
        members: set[Any] = set()
        yield members
        members.update(self.construct_mapping(node))

    def construct_yaml_pairs(self, node: Node) -> Iterator[list[tuple[Any, Any]]]:
        """Yield a list, then fill it with the pairs in a sequence of mappings of one key each."""
        pairs: list[tuple[Any, Any]] = []
        yield pairs
        _require(node, SequenceNode)
        for item in node.value:
            if not isinstance(item, MappingNode) or len(item.value) != 1:
                problem = "expected a mapping of length 1"
                raise ConstructorError("while constructing pairs", node.start_mark, problem, item.start_mark)
            pairs += self.construct_pairs(item)

    construct_yaml_omap = construct_yaml_pairs

    def construct_yaml_object(self, node: Node, cls: Any) -> Iterator[Any]:
        """Yield an instance of cls, then give it a mapping as its state."""
        instance = cls.__new__(cls)
        yield instance
        _restore(instance, self.construct_mapping(node, deep=True))

    def construct_undefined(self, node: Node) -> None:
        """Refuse a tag that has no constructor."""
        raise ConstructorError(None, None, f"could not determine a constructor for the tag {node.tag!r}", node.start_mark)


def _restore(instance: Any, state: Any) -> None:
    if hasattr(instance, "__setstate__"):
        instance.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if hasattr(instance, "__dict__"):
        vars(instance).update(attributes or {})
    else:
        slots = {**(attributes or {}), **slots}
    for name, value in slots.items():
        setattr(instance, name, value)


class FullConstructor(SafeConstructor):
    """Also makes tuples and complex numbers, and finds names in modules that are imported already."""

    _may_import = False

    def construct_python_tuple(self, node: Node) -> tuple[Any, ...]:
        """Return a tuple."""
        return tuple(self.construct_sequence(node))

    def construct_python_complex(self, node: Node) -> complex:
        """Return a complex."""
        return complex(self.construct_scalar(node))

    def construct_python_module(self, suffix: str, node: Node) -> Any:
        """Return the module that a tag names."""
        if self._may_import:
            try:
                __import__(suffix)
            except ImportError as error:
                problem = f"cannot find module {suffix!r} ({error})"
                raise ConstructorError("while constructing a Python object", node.start_mark, problem, node.start_mark)
        if suffix not in sys.modules:
            problem = f"module {suffix!r} is not imported"
            raise ConstructorError("while constructing a Python object", node.start_mark, problem, node.start_mark)
        return sys.modules[suffix]

    def construct_python_name(self, suffix: str, node: Node) -> Any:
        """Return the class or function that a tag names."""
        import builtins

        home, _, name = suffix.rpartition(".")
        module = self.construct_python_module(home, node) if home else builtins
        if not hasattr(module, name):
            problem = f"cannot find {name!r} in the module {module.__name__!r}"
            raise ConstructorError("while constructing a Python object", node.start_mark, problem, node.start_mark)
        return getattr(module, name)


class UnsafeConstructor(FullConstructor):
    """Also imports modules, and makes instances of any class."""

    _may_import = True

    def construct_python_object(self, suffix: str, node: Node) -> Iterator[Any]:
        """Yield an instance of the class that a tag names, then give it its state."""
        return self.construct_yaml_object(node, self.construct_python_name(suffix, node))

    def construct_python_object_apply(self, suffix: str, node: Node, newobj: bool = False) -> Any:
        """Return what the callable that a tag names gives for a node's arguments, with its state and items."""
        recipe: dict[str, Any]
        recipe = {"args": self.construct_sequence(node)} if isinstance(node, SequenceNode) else self.construct_mapping(node)
        maker, args = self.construct_python_name(suffix, node), recipe.get("args", [])
        if newobj:
            maker, args = maker.__new__, [maker, *args]
        instance = maker(*args, **recipe.get("kwds", {}))
        if recipe.get("state"):
            _restore(instance, recipe["state"])
        if recipe.get("listitems"):
            instance.extend(recipe["listitems"])
        for key, value in recipe.get("dictitems", {}).items():
            instance[key] = value
        return instance

    def construct_python_object_new(self, suffix: str, node: Node) -> Any:
        """Do as construct_python_object_apply, without running __init__."""
        return self.construct_python_object_apply(suffix, node, newobj=True)


class Constructor(UnsafeConstructor):
    """Another name for UnsafeConstructor."""


def _add_constructors() -> None:
    for name in "null bool int float binary timestamp omap pairs set str seq map".split():
        SafeConstructor.add_constructor(CORE + name, getattr(SafeConstructor, "construct_yaml_" + name))
    SafeConstructor.add_constructor(None, SafeConstructor.construct_undefined)
    twins = {"none": "null", "unicode": "str", "bytes": "binary", "long": "int", "list": "seq", "dict": "map"}
    for name in [*twins, "bool", "str", "int", "float"]:
        FullConstructor.add_constructor(f"{CORE}python/{name}", SafeConstructor.yaml_constructors[CORE + twins.get(name, name)])
    for name in "tuple", "complex":
        FullConstructor.add_constructor(f"{CORE}python/{name}", getattr(FullConstructor, "construct_python_" + name))
    FullConstructor.add_multi_constructor(CORE + "python/name:", FullConstructor.construct_python_name)
    for name in "module", "object", "object/new", "object/apply":
        method = getattr(UnsafeConstructor, "construct_python_" + name.replace("/", "_"))
        UnsafeConstructor.add_multi_constructor(f"{CORE}python/{name}:", method)


_add_constructors()
