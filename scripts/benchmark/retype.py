"""The section that deletes real lines, types them back, and counts the keys that recolour distant lines."""

import json
import math
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from . import inputs, programs, queries, report, tokens, typist
from .client import Mirror, daemon
from .inputs import Source
from .setting import Failure, Setting
from .typist import Edit, Retyping

# A key that disturbs more lines than this recolours a good part of a screen.
MANY_LINES = 20
# The list of the worst keys names this many kinds of change for each.
KINDS_SHOWN = 4
# With this legend, a token's type is its whole capture name.
BOTH_LAYERS = {"legend": "names"}
LEXER_ALONE = {**BOTH_LAYERS, "limits": {"syntaxBytes": 1}}


@dataclass(frozen=True)
class Key:
    """What one key did in limn. An open key counts as disturbing no line."""

    edit: Edit
    milliseconds: float
    is_open: bool
    disturbed: int
    changes: Counter[str]


@dataclass(frozen=True)
class Run:
    """One file's lines, typed back in limn."""

    source: Source
    auto_close: bool
    retypings: list[Retyping]
    open_edits: set[Edit]
    keys: list[Key]
    wrong_when_done: int


def retype(setting: Setting) -> None:
    count = setting.repeats(25, quick=3)
    report.heading(
        "Colours while typing",
        f"{count} lines of each file are deleted and typed back. The shares are percentages of all keys. Distant: the "
        f"key left a line recoloured that is more than {tokens.NEAR_LINES} lines away. Over {MANY_LINES}: it left more "
        f"than {MANY_LINES} such lines. Open: the lexer alone recolours distant lines too, so the key counts as "
        "neither. Wrong: lines after whose last key the file's colours were not those from before. Times are from "
        "the edit until limn has settled.",
    )
    sources = [inputs.retyped(setting, language) for language in setting.retype.languages]
    notes: list[str] = []
    # A query that Neovim cannot take should fail before minutes of typing.
    query_files = {source: _query_file(setting, source, notes) for source in sources if setting.retype.with_neovim}
    runs = [_in_limn(setting, source, count, auto_close=closes) for source in sources for closes in (False, True)]
    peers = _in_neovim(setting, runs, query_files) if setting.retype.with_neovim else [None] * len(runs)

    columns = ["Language", "File", "Keys", "Distant", f"Over {MANY_LINES}", "Open", "Wrong", "p50", "p99"]
    if setting.retype.with_neovim:
        columns += ["Neovim, distant", f"Neovim, over {MANY_LINES}"]
    for auto_close in (False, True):
        chosen = [(run, peer) for run, peer in zip(runs, peers, strict=True) if run.auto_close == auto_close]
        figures = [_figures(run, peer) for run, peer in chosen]
        rows: list[report.Row] = [
            [run.source.language, run.source.name, *own] for (run, _), own in zip(chosen, figures, strict=True)
        ]
        rows.append(["**Average**", "", *map(fmean, zip(*figures, strict=True))])
        report.subheading("With auto-closing" if auto_close else "Without auto-closing")
        report.table(columns, rows, notes if auto_close else [])
    if setting.retype.worst:
        _report_worst(runs, setting.retype.worst)


def _in_limn(setting: Setting, source: Source, count: int, *, auto_close: bool) -> Run:
    lines = source.text().split("\n")
    with daemon(setting, options=BOTH_LAYERS) as client:
        document = Mirror(client, source)
        document.require_parse()
        intact = document.tokens()
        colours = tokens.by_row(intact, client.legend)
        rows = typist.choose_rows(lines, colours, count)
        if not rows:
            raise Failure(f"{source.path} has no line to type back")
        retypings = [typist.retype(row, lines[row], auto_close=auto_close) for row in rows]
        open_edits = _open_edits(setting, source, retypings)

        keys = []
        wrong_when_done = 0
        for row, retyping in zip(rows, retypings, strict=True):
            expected = tokens.distant(intact, row)
            document.apply(retyping.deletion)
            for edit in retyping.keys:
                milliseconds = document.apply(edit)
                data = document.tokens()
                is_open = edit in open_edits
                disturbed = []
                changes: Counter[str] = Counter()
                if not is_open and tokens.distant(data, row) != expected:
                    shown = tokens.by_row(data, client.legend)
                    disturbed = tokens.disturbed_rows(colours, shown, row)
                    changes = tokens.changes(colours, shown, disturbed)
                keys.append(Key(edit, milliseconds, is_open, len(disturbed), changes))
            wrong_when_done += document.tokens() != intact
    return Run(source, auto_close, retypings, open_edits, keys, wrong_when_done)


def _open_edits(setting: Setting, source: Source, retypings: Sequence[Retyping]) -> set[Edit]:
    """The keys that leave a string or a comment open, which shows in that the lexer alone recolours distant lines."""
    found = set()
    # The daemon would warn that the text is over the limit.
    with daemon(setting, options=LEXER_ALONE, quiet=True) as client:
        document = Mirror(client, source)
        intact = document.tokens()
        for retyping in retypings:
            expected = tokens.distant(intact, retyping.deletion.row)
            document.apply(retyping.deletion)
            for edit in retyping.keys:
                document.apply(edit)
                if tokens.distant(document.tokens(), edit.row) != expected:
                    found.add(edit)
    return found


def _query_file(setting: Setting, source: Source, notes: list[str]) -> Path:
    query = queries.for_neovim(queries.highlights(setting, source.language, notes), source.language, notes)
    return setting.write(f"retype-{source.language}.scm", query)


def _in_neovim(setting: Setting, runs: Sequence[Run], query_files: dict[Source, Path]) -> Sequence[list[int] | None]:
    """For each run, the lines that each key disturbs. Nothing is timed here, so the runs share the cores."""

    def measure(run: Run) -> list[int]:
        steps = []
        for retyping in run.retypings:
            steps.append(_step(retyping.deletion, is_counted=False))
            steps += [_step(edit, is_counted=edit not in run.open_edits) for edit in retyping.keys]
        plan = {"near": tokens.NEAR_LINES, "many": MANY_LINES, "steps": steps}
        plan_file = setting.write(f"retype-{run.source.language}-{run.auto_close}.json", json.dumps(plan))
        return programs.neovim_disturbances(setting, run.source, query_files[run.source], plan_file)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(measure, runs))


def _step(edit: Edit, *, is_counted: bool) -> dict[str, object]:
    start = len(edit.before.encode())
    stop = start + len(edit.removed.encode())
    return {"row": edit.row, "start": start, "stop": stop, "text": edit.inserted, "counted": is_counted}


def _figures(run: Run, neovim: Sequence[int] | None) -> list[float]:
    def share(count: int) -> float:
        return 100 * count / len(run.keys)

    def shares(disturbed: Sequence[int]) -> list[float]:
        return [share(sum(lines > limit for lines in disturbed)) for limit in (0, MANY_LINES)]

    times = sorted(key.milliseconds for key in run.keys)
    return [
        len(run.keys),
        *shares([key.disturbed for key in run.keys]),
        share(sum(key.is_open for key in run.keys)),
        run.wrong_when_done,
        median(times),
        times[math.ceil(len(times) * 0.99) - 1],
        *([] if neovim is None else shares(neovim)),
    ]


def _report_worst(runs: Sequence[Run], count: int) -> None:
    """Names only the worst key of each line, since the keys of a line mostly do the same."""
    rows: list[report.Row] = []
    for run in runs:
        by_row: dict[int, list[Key]] = {}
        for key in sorted(run.keys, key=lambda key: -key.disturbed):
            if key.disturbed:
                by_row.setdefault(key.edit.row, []).append(key)
        for row, keys in list(by_row.items())[:count]:
            worst = keys[0]
            typed = worst.edit.line.strip().replace("|", "\\|")
            kinds = ", ".join(f"{kind} ({times})" for kind, times in worst.changes.most_common(KINDS_SHOWN))
            closing = "yes" if run.auto_close else "no"
            rows.append([run.source.language, closing, row + 1, len(keys), worst.disturbed, f"`` {typed} ``", kinds])
    if rows:
        report.subheading("The worst keys in limn")
        report.table(["Language", "Auto-closing", "Line", "Disturbing keys", "Most lines", "Typed", "Changes"], rows)
