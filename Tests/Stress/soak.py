"""The section that edits many documents for a long time, and checks that nothing is lost or leaked."""

import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmark import report
from benchmark.setting import ROOT, Failure

from . import usage
from .edits import Edit, restoring_edit
from .model import Colours, Model
from .pipeline import Pipeline, capped_daemon
from .traffic import Traffic

DOCUMENTS = 50
ALLOWED_GROWTH = 0.10
EDITS_PER_CHECK = 2000
BURSTS_PER_KILL = 150
# Some grammars loop on broken text.
LIMITS = {"parseMilliseconds": 400}
# The daemon waits up to about a minute before it tries a grammar again.
RECOVERY_SECONDS = 90


def soak(limn: Path, seed: int, *, quick: bool) -> None:
    marks = (8_000, 20_000) if quick else (20_000, 200_000)
    report.heading(
        "Soak",
        f"Seed {seed}, {DOCUMENTS} documents. Anonymous megabytes, with each text put back to its sample and parsed. "
        "The worker's age is the edits that it is known to have lived through.",
    )
    fresh = _fresh_colours(limn)
    with capped_daemon(limn, LIMITS, megabytes=1024, seconds=600 if quick else 3600) as client:
        run = Soak(client, seed)
        rows: list[report.Row] = []
        readings = []
        for mark in marks:
            try:
                run.edit_until(mark)
                readings.append(memory := run.weigh(fresh))
            except Failure as failure:
                raise Failure(f"after {run.traffic.edits:,} edits with seed {seed}: {failure}") from None
            rows.append([f"{run.traffic.edits:,}", memory.front, memory.workers, memory.total, f"{run.worker_age():,}"])
    deltas = sum(document.deltas_applied for document in run.documents)
    counts = (
        f"{client.answers:,} requests answered, {client.cancellations:,} of them as cancelled; {deltas:,} deltas "
        f"applied; {run.kills:,} workers killed."
    )
    report.table(["Edits", "Front", "Workers", "Total", "Worker's age"], rows, [counts, *sorted(set(client.warnings))])
    if not (deltas and run.kills and client.cancellations):
        raise Failure("it proves too little without deltas, kills and cancellations")
    before, after = (reading.total for reading in readings)
    if after > before * (1 + ALLOWED_GROWTH):
        raise Failure(f"memory grew from {before:.1f} to {after:.1f} MB, which is more than {ALLOWED_GROWTH:.0%}")


def _open_samples(client: Pipeline) -> list[Model]:
    samples = sorted((ROOT / "Tests/Samples").glob("*/*"))
    paths = islice(cycle(samples), max(DOCUMENTS, len(samples)))
    return [Model(client, number, path) for number, path in enumerate(paths)]


def _fresh_colours(limn: Path) -> dict[str, Colours]:
    """From a daemon with the usual time to parse, which a busy machine does not exceed."""
    with capped_daemon(limn, {}, megabytes=1024, seconds=120) as client:
        colours = {document.uri: document.settled() for document in _open_samples(client)}
        if client.warnings or not any("syntax" in layers for layers, _ in colours.values()):
            raise Failure(f"the samples lack their syntax layer; see `limn doctor`. {' '.join(client.warnings)}")
        return colours


class Soak:
    def __init__(self, client: Pipeline, seed: int) -> None:
        self._client, self._kill_random = client, Random(f"kills {seed}")
        self.documents = _open_samples(client)
        self.traffic = Traffic(client, self.documents, seed)
        self.kills = 0
        self._first_seen: dict[int, int] = {}

    def edit_until(self, mark: int) -> None:
        # A new worker has leaked nothing, so the kills stop well before memory is read.
        last_kill = (self.traffic.edits + mark) // 2
        while self.traffic.edits < mark:
            next_check = min(mark, self.traffic.edits + EDITS_PER_CHECK)
            while self.traffic.edits < next_check:
                self.traffic.burst()
                if self.traffic.edits < last_kill and self._kill_random.randrange(BURSTS_PER_KILL) == 0:
                    self.kills += usage.kill_workers(self._client.pid)
            for document in self.documents:
                document.check_text()
                document.check_deltas()
            for worker in usage.workers(self._client.pid):
                self._first_seen.setdefault(worker, self.traffic.edits)

    def weigh(self, fresh: dict[str, Colours]) -> usage.Memory:
        """With every sample in one live worker, and coloured as it is when freshly opened."""
        deadline = time.monotonic() + RECOVERY_SECONDS
        while True:
            workers = usage.workers(self._client.pid)
            for document in self.documents:
                # A new worker hears of a document only once it changes.
                document.send([document.stage(Edit(0, 0, " "))])
                document.send([document.stage(restoring_edit(document.text, document.sample))])
            wrong = [each.uri for each in self.documents if each.settled() != fresh[each.uri]]
            if not wrong and workers and workers == usage.workers(self._client.pid):
                return usage.memory(self._client.pid)
            if time.monotonic() > deadline:
                raise Failure(f"these never got their first colours back: {wrong}" if wrong else "no worker stays up")
            time.sleep(0.25)

    def worker_age(self) -> int:
        now = self.traffic.edits
        return min(now - self._first_seen.get(worker, now) for worker in usage.workers(self._client.pid))
