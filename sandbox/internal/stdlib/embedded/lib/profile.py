"""The same profiler as cProfile's."""

from cProfile import Profile, run, runctx

__all__ = ["Profile", "run", "runctx"]
