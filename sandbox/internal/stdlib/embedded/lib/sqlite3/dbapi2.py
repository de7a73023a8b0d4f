"""Another name for sqlite3."""

from sqlite3 import *  # noqa: F403
