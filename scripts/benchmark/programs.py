"""How limn's command line and the peers are called."""

import importlib
import json
import sys
import time
from pathlib import Path
from typing import Any

from .inputs import Source
from .processes import Timer, colouring, output, since
from .setting import PACKAGE, PAUSE_MILLISECONDS, ROOT, Setting, grammar_name
from .sites import Site, save

# The pinned fastpylight panics on these: its own query does not compile.
BROKEN_IN_LUMIS = {"swift"}
# bat has no syntax for these, so there is nothing to compare with.
MISSING_IN_BAT = {"console", "pycon", "python-traceback"}


def languages(setting: Setting) -> list[str]:
    """The built-in languages that have files; the others only occur inside another language."""
    lines = output([setting.limn, "languages", "--no-config"]).splitlines()[1:]
    with_files = [words[0] for words in map(str.split, lines) if set(words[1:]) - {"lexer", "lexer,", "syntax"}]
    built_in = {folder.name for folder in (ROOT / "queries").iterdir()}
    return [name for name in with_files if name in built_in - MISSING_IN_BAT]


def limn(setting: Setting, source: Source, layers: str = "syntax") -> Timer:
    options = ["--no-config", "--color", "always", "--layers", layers, "--language", source.language]
    return colouring([setting.limn, "highlight", *options, source.path])


def bat(source: Source, *more: str) -> Timer:
    # A named language makes bat fail where it would print plain text. It takes `.h` for C++, and has one JSON.
    language = {"c": "c", "jsonc": "json", "jsonl": "json"}.get(source.language, source.path.suffix[1:])
    options = ["--no-config", "--color=always", "--style=plain", "--paging=never", "--theme=Monokai Extended"]
    return colouring(["bat", *options, *more, "--language", language, source.path])


def pygments(source: Source) -> Timer:
    return colouring([sys.executable, "-m", "pygments", "-l", source.language, "-f", "terminal256", source.path])


def warm_lumis(source: Source) -> Timer:
    """In this process, with the query already compiled. The binding renders HTML, and has no ANSI."""
    highlight, text = importlib.import_module("fastpylight").highlight_spans, source.text()

    def timer() -> float:
        began = time.perf_counter()
        highlight(text, source.language)
        return since(began)

    timer()
    return timer


def neovim_keystrokes(setting: Setting, source: Source, query: str, sites: list[Site]) -> list[float]:
    files = [setting.write("neovim.scm", query), save(setting, sites)]
    return list(_neovim(setting, "neovim.lua", source, *files, str(PAUSE_MILLISECONDS)))


def neovim_disturbances(setting: Setting, source: Source, query: Path, plan: Path) -> list[int]:
    return list(_neovim(setting, "retype.lua", source, query, plan))


def _neovim(setting: Setting, script: str, source: Source, *arguments: str | Path) -> Any:
    command = ["nvim", "--clean", "--headless", "-l", str(PACKAGE / script)]
    grammar = setting.grammar(source.language)
    return json.loads(output([*command, grammar, grammar_name(source.language), source.path, *arguments]))
