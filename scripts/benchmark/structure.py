"""The section that times the requests about a text's structure."""

import time
from statistics import median

from . import inputs, report, sites
from .client import Client, Document, daemon
from .inputs import Source
from .processes import since
from .setting import Failure, Setting
from .sites import Site

TARGET_MILLISECONDS = 2
COLUMNS = {
    "limn/indentation": "Indentation",
    "limn/textObjects": "Text objects",
    "limn/nextTextObject": "Next block",
    "limn/enclosingSymbols": "Enclosing symbols",
}


def structure(setting: Setting) -> None:
    count = setting.repeats(200, quick=5)
    report.heading(
        "Structure",
        f"Median of {count} requests through the pipe, each about one seeded place in a settled text. The target is "
        f"under {TARGET_MILLISECONDS} ms. The last column is the median of five outlines of the whole file.",
    )
    rows: list[report.Row] = []
    for source in inputs.MAIN:
        with daemon(setting) as client:
            Document(client, source, source.text()).load()
            places = [_parameters(site) for site in sites.choose(source, count)]
            times = [_median_time(client, source, method, places) for method in COLUMNS]
            rows.append([source.name, *times, _median_time(client, source, "textDocument/documentSymbol", [{}] * 5)])
    report.table(["File", *COLUMNS.values(), "Outline"], rows)


def _parameters(site: Site) -> dict[str, object]:
    """The parameters of all the requests about a place. Each request ignores those of the others."""
    position = {"line": site.row, "character": site.utf16_column}
    return {
        "position": position,
        "range": {"start": position, "end": position},
        "options": {"tabSize": 4, "insertSpaces": True},
        "name": "block.around",
    }


def _median_time(client: Client, source: Source, method: str, requests: list[dict[str, object]]) -> float:
    times = []
    answers = []
    for params in requests:
        began = time.perf_counter()
        answers.append(client.request(method, {"textDocument": {"uri": source.path.as_uri()}, **params}))
        times.append(since(began))
    if not any(answers):
        raise Failure(f"{method} found nothing in {source.path}")
    return median(times)
