"""Measures tools and sessions through the Python client, and prints JSON. Usage: tools.py PERISCOPE"""

import json
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from periscope import Periscope, Session

ROUNDS, CALLS, SESSIONS = 9, 1000, 200


def nap() -> None:
    time.sleep(0.1)


def same(n: int) -> int:
    return n


def timed(session: Session, code: str, expected: int) -> float:
    start = time.perf_counter()
    result = session.run(code)
    assert result.data == expected, result.text
    return time.perf_counter() - start


def bare_start() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "pass"], check=True)
    return time.perf_counter() - start


def holdings(pid: int) -> tuple[int, int]:
    """Count a process's children and descriptors."""
    children = sum(len(path.read_text().split()) for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return children, len(os.listdir(f"/proc/{pid}/fd"))


with Periscope(program=sys.argv[1], tools=[nap, same]) as host:
    with host.session() as session:
        in_turn = f"sum([await same(1) for _ in range({CALLS})])"
        trips, starts = zip(
            *[(timed(session, in_turn, CALLS) / CALLS, bare_start()) for _ in range(ROUNDS)], strict=True
        )
        gathered = [timed(session, "len(await gather(*[nap() for _ in range(100)]))", 100) for _ in range(ROUNDS)]
    before, start = holdings(host.pid), time.perf_counter()
    sessions = [host.session() for _ in range(SESSIONS)]
    with ThreadPoolExecutor(SESSIONS) as pool:
        list(pool.map(lambda n: timed(sessions[n], f"mine = await same({n})\nmine", n), range(SESSIONS)))
        list(pool.map(lambda n: timed(sessions[n], "mine * 2", n * 2), range(SESSIONS)))
        assert holdings(host.pid)[0] - SESSIONS in (0, 1)  # the spare worker
        list(pool.map(Session.close, sessions))
    elapsed, after = time.perf_counter() - start, holdings(host.pid)

seconds = {"Trip": trips, "Start": starts, "Gathered": gathered, "Sessions": [elapsed]}
figures = {name: round(statistics.median(times) * 1e9) for name, times in seconds.items()}
print(json.dumps(figures | {"Processes": after[0] - before[0], "Descriptors": after[1] - before[1]}))
