"""The section that times the languages whose first layer is a TextMate grammar."""

import json
import math
from statistics import geometric_mean, median

from vscode import tokenizer

from . import programs, report, sites
from .client import LexedDocument, daemon
from .inputs import Source
from .processes import Timer, colouring, medians, output
from .setting import Failure, Setting
from .textmate_inputs import LANGUAGES

# On the large files, limn is to be this many times as fast as bat on average.
TARGET_SPEED_UP = 4
TARGET_KEYSTROKE_MILLISECONDS = 1
# VS Code's tokenizer compiles its patterns in the first run, and node optimises the code in the next.
WARM_UP_RUNS = 2


def textmate(setting: Setting) -> None:
    sources = [language.large(setting) for language in LANGUAGES]
    _large_files(setting, sources)
    _one_line(setting)
    _keystrokes(setting, sources)


def _large_files(setting: Setting, sources: list[Source]) -> None:
    runs = setting.repeats(9, quick=1)
    report.heading(
        "TextMate, batch",
        f"Median of {runs}. limn and bat: the whole process, to ANSI in true colour. "
        "VS Code: its warm tokenizer alone, with Linguist's grammars.",
    )
    rows: list[report.Row] = []
    speed_ups = []
    with tokenizer.running(setting.tools, setting.tools / "linguist-original/grammars") as vscode:
        for language, source in zip(LANGUAGES, sources, strict=True):
            timers = [_limn(setting, source), programs.bat(source), _warm_vscode(vscode, language.scope, source)]
            limn, bat, warm = medians(timers, runs)
            rows.append([source.name, limn, bat, limn / bat, warm, limn / warm])
            speed_ups.append(bat / limn)
    speed_up = geometric_mean(speed_ups)
    target = f"at least {TARGET_SPEED_UP} times bat's speed on average"
    note = _verdict(target, speed_up >= TARGET_SPEED_UP, f"{speed_up:.1f} times")
    report.table(["File", "limn", "bat", "Ratio", "VS Code", "Ratio"], [*rows, report.mean(rows)], [note])


def _one_line(setting: Setting) -> None:
    runs = setting.repeats(21, quick=1)
    report.heading("TextMate, one line", f"Median of {runs}: the whole process, on the same file.")
    rows: list[report.Row] = []
    ratios = []
    for language in LANGUAGES:
        source = language.one_line(setting)
        limn, bat = medians([_limn(setting, source), programs.bat(source)], runs)
        rows.append([language.name, limn, bat, limn / bat])
        ratios.append(limn / bat)
    note = _verdict("no slower than bat in any language", max(ratios) <= 1, f"a worst ratio of {max(ratios):.2f}")
    report.table(["Language", "limn", "bat", "Ratio"], [*rows, report.mean(rows)], [note])


def _keystrokes(setting: Setting, sources: list[Source]) -> None:
    count = setting.repeats(100, quick=5)
    report.heading("TextMate, keystroke", f"From the edit to the first delta, through the pipe, over {2 * count} keys.")
    rows: list[report.Row] = []
    worst = 0.0
    for source in sources:
        with daemon(setting) as client:
            document = LexedDocument(client, source, source.text())
            document.load()
            places = sites.choose(source, count)
            times = sorted(time for site in places for time in document.type_and_delete(site, settled=False))
        rows.append([source.name, median(times), times[math.ceil(len(times) * 0.99) - 1]])
        worst = max(worst, median(times))
    target = f"a median under {TARGET_KEYSTROKE_MILLISECONDS} ms in every language"
    note = _verdict(target, worst < TARGET_KEYSTROKE_MILLISECONDS, f"{worst:.2f} ms at worst")
    report.table(["File", "p50", "p99"], rows, [note])


def _verdict(target: str, is_met: bool, figure: str) -> str:
    return f"The target is {target}. It is {'met' if is_met else '**missed**'}, with {figure}."


def _limn(setting: Setting, source: Source) -> Timer:
    """Plain text would look very fast, so there must be tokens, and they must reach the file's second half."""
    command = [str(setting.limn), "highlight", "--no-config", "--language", source.language, str(source.path)]
    tokens = json.loads(output([*command, "--format", "json"]))["tokens"]
    if not tokens or tokens[-1]["end"] < source.path.stat().st_size / 2:
        raise Failure(f"limn leaves {source.path.name} without colours as {source.language}; see `limn doctor`")
    return colouring([*command, "--color", "always", "--color-depth", "true"])


def _warm_vscode(vscode: tokenizer.Tokenizer, scope: str, source: Source) -> Timer:
    def timer() -> float:
        answer = vscode.ask(scope, source.path, timed=True)
        if "error" in answer:
            raise Failure(f"VS Code's tokenizer fails on {source.path.name}: {answer['error']}")
        return float(answer["milliseconds"])

    for _ in range(WARM_UP_RUNS):
        timer()
    return timer
