"""What stands for calls that run in processes."""

from ._base import BrokenExecutor, Executor


class BrokenProcessPool(BrokenExecutor):
    """A pool's process has died."""


class ProcessPoolExecutor(Executor):
    """Stands for a pool of processes, which the sandbox can't start."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        import _inert

        raise _inert.denied("ProcessPoolExecutor", "processes", "ThreadPoolExecutor works.")
