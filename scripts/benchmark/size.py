"""The section that shows how limn's cost grows with a file."""

import math
import time
from statistics import median

from . import inputs, programs, report, sites
from .client import Document, daemon, in_turns
from .inputs import Source
from .memory import MEGABYTE, REST_SECONDS, megabytes_of_children, megabytes_of_process
from .processes import colouring, medians, since
from .setting import Setting

FACTOR = 40
OPENED_BYTES = 30_000_000
EXCERPTED_BYTES = 10_000_000


def size(setting: Setting) -> None:
    by_language = {source.language: source for source in inputs.MAIN + inputs.others(setting)}
    sources = [by_language[language] for language in ("python", "c", "rust", "markdown")]
    _keystrokes(setting, sources)
    _opening(setting, sources)
    _excerpt(setting, sources)


def _repeated(setting: Setting, source: Source, copies: int) -> Source:
    return Source(setting.write(f"large{source.path.suffix}", (source.text() + "\n") * copies), source.language)


def _of_size(setting: Setting, source: Source, size: int) -> Source:
    return _repeated(setting, source, max(1, setting.repeats(size, quick=size // 30) // source.path.stat().st_size))


def _keystrokes(setting: Setting, sources: list[Source]) -> None:
    count = setting.repeats(150, quick=5)
    report.heading(
        f"Keystroke at {FACTOR} times the size",
        f"Over {2 * count} keys: the median time to the settled delta, and the 99th percentile of the first delta's.",
    )
    rows: list[report.Row] = []
    for source in sources:
        figures = []
        for each in (source, _repeated(setting, source, setting.repeats(FACTOR, quick=2))):
            with daemon(setting) as client:
                document = Document(client, each, each.text())
                places = sites.choose(each, 2 * count)
                (settled,) = in_turns([document], places[:count], settled=True)
                first = sorted(
                    time for site in places[count:] for time in document.type_and_delete(site, settled=False)
                )
            figures.append((median(settled), first[math.ceil(len(first) * 0.99) - 1]))
        rows.append(
            [
                source.name,
                *(cell for small, large in zip(*figures, strict=True) for cell in (small, large, large / small)),
            ]
        )
    report.table(["File", "Settled", "Large", "Ratio", "First, p99", "Large", "Ratio"], rows)


def _opening(setting: Setting, sources: list[Source]) -> None:
    report.heading(
        "Opening a huge file",
        "From sending `didOpen` to the first tokens for 60 lines in view, to the tree's tokens there, and until all is "
        "settled. Memory is that of the daemon and its workers at rest, with all tokens fetched, over the text's size.",
    )
    rows: list[report.Row] = []
    for source in sources:
        large = _of_size(setting, source, OPENED_BYTES)
        text = large.text()
        with daemon(setting) as client:
            document = Document(client, large, text)
            began = client.last_sent
            document.show_first_screen()
            document.first_screen()
            first = since(began)
            document.await_tree_on_first_screen()
            visible = since(began)
            document.settle()
            settled = since(began)
            document.load()
            time.sleep(REST_SECONDS)
            memory = megabytes_of_process(client.pid, "Rss") + megabytes_of_children(client.pid, "Rss")
        megabytes = large.path.stat().st_size / MEGABYTE
        rows.append([source.name, megabytes, first, visible, settled, memory / megabytes])
    report.table(["File", "MB", "First tokens", "The tree's", "Settled", "Memory"], rows)


def _excerpt(setting: Setting, sources: list[Source]) -> None:
    runs = setting.repeats(15, quick=1)
    report.heading("The first 50 lines of a huge file", f"Median of {runs}: the whole process, with `--lines 1:50`.")
    rows: list[report.Row] = []
    for source in sources:
        large = _of_size(setting, source, EXCERPTED_BYTES)
        options = ["--no-config", "--color", "always", "--lines", "1:50"]
        ours = colouring([setting.limn, "highlight", *options, large.path])
        limn, bat = medians([ours, programs.bat(large, "--line-range=1:50")], runs)
        rows.append([source.name, large.path.stat().st_size / MEGABYTE, limn, bat, limn / bat])
    report.table(["File", "MB", "limn", "bat", "Ratio"], rows)
