"""The Python package beside Pygments, both called from this process."""

import ast
import itertools
import json
import re
import statistics
import textwrap
import time
from collections.abc import Callable, Sequence
from os import environ

from . import inputs, report
from .inputs import Source
from .setting import Setting

SNIPPET_LINES = 15
LARGE_BYTES = 200_000

Highlighter = Callable[[str], object]


def python(setting: Setting) -> None:
    environ.update(LIMN_BINARY=str(setting.limn))
    report.heading(
        "The Python package",
        "Milliseconds for one text as HTML with Pygments' classes, once each program has seen its language. Pygments' "
        "lexer and formatter are made beforehand. `LimnLexer` feeds that formatter, as it does in Sphinx and MkDocs.",
    )
    columns = ["Pygments", "`limn.highlight`", "Ratio", "`LimnLexer`", "Ratio"]
    count = setting.repeats(200, quick=5)
    rounds = setting.repeats(7, quick=1)
    kinds: dict[str, Callable[[Source], list[str]]] = {
        f"{SNIPPET_LINES} lines of whole statements": lambda source: _spread(_whole_snippets(source), count),
        f"{SNIPPET_LINES} lines cut anywhere": lambda source: _spread(_excerpts(source), count),
        f"The first {LARGE_BYTES // 1000} kB": lambda source: [_start(source)],
    }
    for title, texts_of in kinds.items():
        rows = [_row(source, texts_of(source), rounds) for source in inputs.MAIN]
        report.table([title, *columns], [*rows, report.mean(rows)])


def _spread(texts: list[str], count: int) -> list[str]:
    """Returns at most `count` texts, from all over the list."""
    return texts[:: max(1, len(texts) // count)][:count]


def _excerpts(source: Source) -> list[str]:
    """Returns a file in runs of lines. Most have syntax errors, from which a parser needs time to recover."""
    lines = source.text().splitlines(keepends=True)
    return [
        textwrap.dedent("".join(lines[start : start + SNIPPET_LINES])) for start in range(len(lines) - SNIPPET_LINES)
    ]


def _whole_snippets(source: Source) -> list[str]:
    """Returns snippets such as a manual has, which cut no statement."""
    if source.language != "json":
        return [text for text in _excerpts(source) if _is_whole(text, source.language)]
    # No run of this file's lines is JSON, but a list of two of its records has about as many lines.
    [records] = json.loads(source.text()).values()
    return [json.dumps(pair, indent=2) + "\n" for pair in itertools.pairwise(records)]


def _is_whole(text: str, language: str) -> bool:
    if language == "python":
        try:
            return bool(ast.parse(text).body)
        except SyntaxError:
            return False
    # In C and JavaScript, the text must close all that it opens, and end as a statement does.
    depth = 0
    for closing in re.findall(r"[{(]|/\*|#\s*if|(\*/|#\s*endif|[})])", text):
        depth += -1 if closing else 1
        if depth < 0:
            return False
    return depth == 0 and not text[0].isspace() and text.rstrip().endswith((";", "}"))


def _start(source: Source) -> str:
    """Returns the whole lines in a file's first LARGE_BYTES."""
    start = source.path.read_bytes()[:LARGE_BYTES]
    return start[: start.rindex(b"\n") + 1].decode()


def _highlighters(language: str) -> list[Highlighter]:
    # These are imported late, because `scripts/bench --help` runs before Pygments is installed.
    import limn
    from limn.pygments import LimnLexer
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    formatter: HtmlFormatter[str] = HtmlFormatter()
    their_lexer = get_lexer_by_name(language)
    our_lexer = LimnLexer(language)
    return [
        lambda text: highlight(text, their_lexer, formatter),
        lambda text: limn.highlight(text, language, class_style="pygments"),
        lambda text: highlight(text, our_lexer, formatter),
    ]


def _row(source: Source, texts: Sequence[str], rounds: int) -> report.Row:
    highlighters = _highlighters(source.language)
    for highlighter in highlighters:
        highlighter(texts[0])
    # The programs take turns, so that a slow spell of the machine falls on all of them.
    times = [[_milliseconds_per_text(highlighter, texts) for highlighter in highlighters] for _ in range(rounds)]
    theirs, direct, as_lexer = map(statistics.median, zip(*times, strict=True))
    return [source.name, theirs, direct, direct / theirs, as_lexer, as_lexer / theirs]


def _milliseconds_per_text(highlighter: Highlighter, texts: Sequence[str]) -> float:
    start = time.perf_counter()
    for text in texts:
        highlighter(text)
    return (time.perf_counter() - start) * 1000 / len(texts)
