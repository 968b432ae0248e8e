"""Runs and times programs."""

import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from .setting import Failure

Command = Sequence[str | Path]
# Does the work once, and returns the milliseconds that it took.
Timer = Callable[[], float]


def since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


def output(command: Command) -> str:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if result.returncode:
        raise Failure(f"{shlex.join(map(str, command))} failed: {result.stderr.decode(errors='replace').strip()}")
    return result.stdout.decode(errors="replace")


def colouring(command: Command) -> Timer:
    """Times a whole process, after one run that warms the file cache and shows that colours come out."""
    if "\x1b[" not in output(command):
        raise Failure(f"{shlex.join(map(str, command))} printed no colours")

    def timer() -> float:
        began = time.perf_counter()
        # With a timeout, Python would poll for the exit and round the time up.
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
        return since(began)

    return timer


def medians(timers: Sequence[Timer], runs: int) -> list[float]:
    """The timers take turns, so that a busy moment of the machine falls on all of them."""
    rounds = [[timer() for timer in timers] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
