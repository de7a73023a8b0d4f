"""The name under which some libraries import collections.abc."""

from collections.abc import *  # noqa: F403

dict_keys, dict_values, dict_items = (type(view) for view in (globals().keys(), globals().values(), globals().items()))
