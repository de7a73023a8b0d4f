"""A default that a native function has no value for still shows that the parameter is optional."""
import functools
import inspect

signature = inspect.signature(functools.wraps)
assert str(signature) == "(wrapped, assigned=<unrepresentable>, updated=<unrepresentable>)", signature
bound = signature.bind(len)
bound.apply_defaults()
assert bound.args == (len,)
