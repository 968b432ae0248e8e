"""The daemon's processes, and what they use."""

import os
import re
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmark.memory import MEGABYTE, _children, _megabytes


@dataclass(frozen=True)
class Memory:
    """Anonymous megabytes."""

    front: float
    workers: float

    @property
    def total(self) -> float:
        return self.front + self.workers


def workers(daemon: int) -> list[int]:
    return sorted(_children(daemon))


def kill_workers(daemon: int) -> int:
    killed = 0
    for worker in workers(daemon):
        with suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)
            killed += 1
    return killed


def memory(daemon: int) -> Memory:
    in_workers = sum(_megabytes(worker, "Anonymous") for worker in workers(daemon))
    return Memory(_megabytes(daemon, "Anonymous") - in_workers, in_workers)


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / MEGABYTE


def processor_milliseconds(pid: int) -> float:
    """Of all its threads, and of the children that it has reaped."""
    # This is the id that clock_getcpuclockid gives, which Python lacks. /proc counts only hundredths of a second.
    own = time.clock_gettime(~pid << 3 | 2)
    reaped_ticks = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[13:15]
    return (own + sum(map(int, reaped_ticks)) / os.sysconf("SC_CLK_TCK")) * 1000
