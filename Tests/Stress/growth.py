"""The section that makes each input ten times as large, and compares the costs."""

from pathlib import Path
from typing import NamedTuple

from benchmark import report
from benchmark.setting import Failure

from . import usage
from .loads import LOADS, Load
from .pipeline import capped_daemon

FACTOR = 10
ALLOWED_RATIO = 12
MEGABYTES, SECONDS = 4096, 60
# Past its limits the daemon does less, which would pass for good growth.
LIMITS = {"parseMilliseconds": SECONDS * 1000, "tokensPerLine": 1 << 30}
# A smaller rise of the peak is the allocator's noise.
LEAST_MEGABYTES = 1


class Cost(NamedTuple):
    front_milliseconds: float
    worker_milliseconds: float
    megabytes: float

    @property
    def milliseconds(self) -> float:
        return self.front_milliseconds + self.worker_milliseconds

    def beyond(self, other: "Cost") -> "Cost":
        return Cost(*(max(0, own - others) for own, others in zip(self, other, strict=True)))


def growth(limn: Path, only: str, *, quick: bool) -> None:
    loads = [load for load in LOADS if only.lower() in load.name.lower()]
    if not loads:
        raise Failure(f"no input has '{only}' in its name")
    runs = 1 if quick else 3
    report.heading(
        "Growth",
        f"Processor milliseconds and peak resident megabytes of the daemon and its workers, beyond those for size 1; "
        f"the best of {runs}. Front is the front process's share of the time at {FACTOR} N. A peak at N counts as at "
        f"least {LEAST_MEGABYTES} MB. A run may take {SECONDS} s, and a process {MEGABYTES} MiB.",
    )
    rows: list[report.Row] = []
    faults = []
    for load in loads:
        try:
            small, large = _costs(limn, load, runs)
        except Failure as failure:
            rows.append([load.name, f"{load.size:,}", *["-"] * 7])
            faults.append(f"{load.name}: {failure}")
            continue
        time_ratio = large.milliseconds / small.milliseconds
        memory_ratio = large.megabytes / max(small.megabytes, LEAST_MEGABYTES)
        share = f"{large.front_milliseconds / large.milliseconds:.0%}"
        times: report.Row = [small.milliseconds, large.milliseconds, time_ratio, share]
        rows.append([load.name, f"{load.size:,}", *times, small.megabytes, large.megabytes, memory_ratio])
        for what, ratio in (("time", time_ratio), ("memory", memory_ratio)):
            if ratio > ALLOWED_RATIO:
                faults.append(f"{load.name}: {what} grows {ratio:.1f} times, which is more than {ALLOWED_RATIO}")
    columns = ["Input", "N", "Time, N", f"{FACTOR} N", "Ratio", "Front", "Peak, N", f"{FACTOR} N", "Ratio"]
    report.table(columns, rows)
    if faults:
        raise Failure("".join(f"\n  {fault}" for fault in faults))


def _costs(limn: Path, load: Load, runs: int) -> tuple[Cost, Cost]:
    # The sizes take turns, so that a busy moment of the machine falls on all of them.
    rounds = [[_measure(limn, load, size) for size in (1, load.size, FACTOR * load.size)] for _ in range(runs)]
    empty, small, large = (Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True))
    if small.beyond(empty).milliseconds <= 0:
        raise Failure("N is too small to tell from start-up")
    return small.beyond(empty), large.beyond(empty)


def _measure(limn: Path, load: Load, size: int) -> Cost:
    try:
        with capped_daemon(limn, LIMITS, megabytes=MEGABYTES, seconds=SECONDS) as client:
            load.play(client, size)
            workers = usage.workers(client.pid)
            return Cost(
                usage.processor_milliseconds(client.pid),
                sum(map(usage.processor_milliseconds, workers)),
                sum(map(usage.peak_megabytes, [client.pid, *workers])),
            )
    except Failure as failure:
        raise Failure(f"at size {size:,}, {failure}") from None
