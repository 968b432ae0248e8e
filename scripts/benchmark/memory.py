"""The section that weighs the daemon with its workers."""

import re
import time
from pathlib import Path

from . import floor, inputs, report
from .client import LEXED_LANGUAGES, Client, Document, daemon
from .inputs import Source
from .setting import Setting

MEGABYTE = 1e6
COPIES = 4
# An idle process gives back what it has freed.
REST_SECONDS = 0.3


def memory(setting: Setting) -> None:
    report.heading(
        "Memory",
        "Megabytes, over the daemon and its workers. Growth is the anonymous memory that a file adds, once all its "
        "tokens are fetched and the daemon has rested. The first copy follows two lines of its language, and so pays "
        "for that language's patterns and tables; the others are averaged. Tree is what tree-sitter allocates for the "
        "outer tree. A ratio is the growth beyond the tree, over the text.",
    )
    with daemon(setting) as client:
        # Its answer shows that the daemon has dealt with `initialized`.
        client.request("limn/status", {})
        report.table(["Daemon", "Resident"], [["Idle, with no document", _megabytes(client.pid, "Rss")]])
    rows: list[report.Row] = []
    for source in inputs.MAIN:
        with daemon(setting) as client:
            small = inputs.two_lines(setting, source.language)
            before = _weigh_with(client, [small])
            first = _weigh_with(client, [source]) - before
            copies = [Source(setting.write(f"copy-{n}", source.text()), source.language) for n in range(COPIES)]
            further = (_weigh_with(client, copies) - before - first) / COPIES
        text = source.path.stat().st_size / MEGABYTE
        tree = 0 if source.language in LEXED_LANGUAGES else floor.tree_bytes(setting, source) / MEGABYTE
        rows.append([source.name, text, tree, first, (first - tree) / text, further, (further - tree) / text])
    report.table(["File", "Text", "Tree", "First copy", "Ratio", "Each further", "Ratio"], rows)


def _weigh_with(client: Client, sources: list[Source]) -> float:
    for source in sources:
        Document(client, source, source.text()).load()
    time.sleep(REST_SECONDS)
    return _megabytes(client.pid, "Anonymous")


def _megabytes(pid: int, field: str) -> float:
    return megabytes_of_process(pid, field) + megabytes_of_children(pid, field)


def megabytes_of_process(pid: int, field: str) -> float:
    sizes = re.findall(rf"(?m)^{field}: +(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text())
    return int(sizes[0]) * 1024 / MEGABYTE


def megabytes_of_children(pid: int, field: str) -> float:
    return sum(_megabytes(child, field) for child in _children(pid))


def _children(pid: int) -> list[int]:
    """Not every kernel has /proc/PID/task/TID/children."""
    children = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            parent = int(path.read_bytes().rpartition(b")")[2].split()[1])
        except OSError:
            continue  # The process ended meanwhile.
        if parent == pid:
            children.append(int(path.parent.name))
    return children
