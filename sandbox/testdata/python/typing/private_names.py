import abc
import sys
import types
import typing


class Form(typing._SpecialForm, _root=True):
    def __repr__(self):
        return "mine." + self._name


@Form
def Wrapped(self, item):
    return typing._GenericAlias(self, (typing._type_check(item, "Needs a type."),))


print(Wrapped[int], typing.get_origin(Wrapped["x"]), typing.get_args(Wrapped[None]), Wrapped[int] == Wrapped[int])
for attempt in lambda: Wrapped[int, str], lambda: type("Sub", (typing._Final,), {}):
    try:
        attempt()
    except TypeError as error:
        print(error)
print(typing.List[int].copy_with((str,)), typing._type_repr(int), typing._type_repr(...), "_is_protocol" in typing.EXCLUDED_ATTRIBUTES)
print(typing._eval_type(typing.List["X"], {"X": int}, None, ()), isinstance(typing.Optional[int], typing._UnionGenericAlias))

# Text in a class's annotations means what it does in the class's own module.
elsewhere = sys.modules["elsewhere"] = types.ModuleType("elsewhere")
exec("Size = bytes\nclass Box:\n    size: 'Size'\nlimit: 'list[Size]'", vars(elsewhere))
Size = int
print(typing.get_type_hints(elsewhere.Box), typing.get_type_hints(elsewhere))

print([isinstance(value, types.WrapperDescriptorType) for value in (object.__init__, str.join, abc.abstractmethod)])
print([isinstance(value, types.MethodWrapperType) for value in (object().__str__, "".join)])
