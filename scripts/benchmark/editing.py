"""The sections that time the daemon."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from . import floor, inputs, programs, queries, report, sites
from .client import Document, daemon, in_turns, keystrokes
from .inputs import Source
from .processes import Timer, medians, since
from .setting import Failure, Setting
from .sites import Site


def keystroke(setting: Setting) -> None:
    count = setting.repeats(100, quick=5)
    report.heading(
        "Keystroke",
        f"Median of {2 * count} keys. limn: from the edit to the settled delta, through the pipe. "
        "Neovim: edit, reparse and query 60 lines, in its own process. Floor: the bare reparse.",
    )
    rows: list[report.Row] = []
    notes: list[str] = []
    for source in inputs.MAIN:
        places = sites.choose(source, count)
        query = queries.for_neovim(queries.highlights(setting, source.language, notes), source.language, notes)
        limn, neovim, bare = _in_rounds(
            places,
            partial(keystrokes, setting, source, settled=True),
            partial(programs.neovim_keystrokes, setting, source, query),
            partial(floor.reparses, setting, source),
        )
        rows.append([source.name, limn, neovim, limn / neovim, bare, limn / bare])
    report.table(["File", "limn", "Neovim", "Ratio", "Floor", "Ratio"], [*rows, report.mean(rows)], notes)


def _in_rounds(places: list[Site], *typists: Callable[[list[Site]], list[float]]) -> list[float]:
    """Each one's median. They take turns at ten places each, so that a slow spell of the machine falls on all."""
    times: list[list[float]] = [[] for _ in typists]
    for start in range(0, len(places), 10):
        for own, typist in zip(times, typists, strict=True):
            own += typist(places[start : start + 10])
    return [median(own) for own in times]


def markdown(setting: Setting) -> None:
    count = setting.repeats(50, quick=5)
    report.heading(
        "Markdown",
        f"Settled median of {2 * count} keys, in prose and code alike. The allowance is 1.3 times the bare reparse "
        f"of the outer tree, plus limn's keystroke on {inputs.PYTHON.name}.",
    )
    source = inputs.fenced_markdown(setting)
    places = sites.choose(source, count)
    limn, bare = _in_rounds(
        places, partial(keystrokes, setting, source, settled=True), partial(floor.reparses, setting, source)
    )
    plain = median(keystrokes(setting, inputs.PYTHON, sites.choose(inputs.PYTHON, count), settled=True))
    allowance = 1.3 * bare + plain
    report.table(
        ["File", "limn", "Floor", f"limn on {inputs.PYTHON.name}", "Allowance", "Ratio"],
        [["5,000 lines, 600 fences", limn, bare, plain, allowance, limn / allowance]],
    )


def startup(setting: Setting) -> None:
    runs = setting.repeats(9, quick=1)
    report.heading(
        "Start-up",
        f"Median of {runs}. limn: from starting the process to the first answer for 60 lines, which may be the "
        "lexer's. bat: the whole process, on two lines of the same language, and of Python.",
    )
    bat_on_python = programs.bat(inputs.two_lines(setting, "python"))
    named = [(language, inputs.sample(setting, language)) for language in programs.languages(setting)]
    rows: list[report.Row] = []
    for name, source in named + [(source.name, source) for source in inputs.MAIN]:
        timers: list[Timer] = [
            partial(_first_screen, setting, source, source.text()),
            programs.bat(inputs.two_lines(setting, source.language)),
            bat_on_python,
        ]
        limn, same, python = medians(timers, runs)
        rows.append([name, limn, same, limn / same, python, limn / python])
    report.table(["Sample or file", "limn", "bat", "Ratio", "bat, Python", "Ratio"], rows)


def server(setting: Setting) -> None:
    count = setting.repeats(100, quick=5)
    report.heading(
        "With a language server",
        f"Median of {2 * count} keys, from the edit to the first delta, with clangd behind limn and without.",
    )
    source = next(source for source in inputs.MAIN if source.language == "c")
    with daemon(setting, behind=["clangd", "--log=error"]) as fronting, daemon(setting) as plain:
        documents = [Document(client, source, source.text()) for client in (fronting, plain)]
        fronted, alone = map(median, in_turns(documents, sites.choose(source, count), settled=False))
    if "semantic" not in documents[0].layers:
        raise Failure("clangd gave no tokens")
    report.table(["File", "With clangd", "Without", "Ratio"], [[source.name, fronted, alone, fronted / alone]])


def processors(setting: Setting) -> None:
    count = setting.repeats(75, quick=5)
    report.heading("Processors", f"Settled median of {2 * count} keys, with the shipped processors and without.")
    rows: list[report.Row] = []
    for source in inputs.MAIN:
        with daemon(setting) as shipped, daemon(setting, options={"shippedProcessors": False}) as bare:
            documents = [Document(client, source, source.text()) for client in (shipped, bare)]
            on, off = map(median, in_turns(documents, sites.choose(source, count), settled=True))
        rows.append([source.name, on, off, on / off])
    report.table(["File", "With", "Without", "Ratio"], [*rows, report.mean(rows)])


def lazy(setting: Setting) -> None:
    runs = setting.repeats(15, quick=1)
    report.heading(
        "Lazy loading",
        f"Median of {runs}, from starting the process to the tokens for 60 lines of a file that limn reads itself.",
    )
    text = inputs.PYTHON.text()
    timers: list[Timer] = []
    for size in (100_000_000, 100_000):
        source = Source(setting.write(f"lazy-{size}.py", (text * (1 + size // len(text)))[:size]), "python")
        timers.append(partial(_first_screen, setting, source, None))
    large, small = medians(timers, runs)
    report.table(["100 MB", "100 kB", "Ratio"], [[large, small, large / small]])


def _first_screen(setting: Setting, source: Source, text: str | None) -> float:
    began = time.perf_counter()
    with daemon(setting) as client:
        Document(client, source, text).first_screen()
        return since(began)
