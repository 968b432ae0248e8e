"""Drives floor.c. The languages that it is used for have their grammars' names."""

import json
from pathlib import Path
from statistics import median
from typing import Any

from .inputs import Source
from .processes import output
from .setting import PAUSE_MILLISECONDS, Setting
from .sites import Site, save


def _run(setting: Setting, mode: str, language: str, *arguments: str | Path) -> Any:
    return json.loads(output([setting.floor, mode, setting.grammar(language), language, *arguments]))


def objection(setting: Setting, language: str, pattern: str) -> str | None:
    """What the grammar lacks for this pattern."""
    reason: str | None = _run(setting, "check", language, setting.write("pattern.scm", pattern))
    return reason


def parse_and_query(setting: Setting, source: Source, query: str, runs: int) -> tuple[float, float]:
    times = _run(setting, "batch", source.language, source.path, setting.write("floor.scm", query), str(runs))
    return median(run["parse"] for run in times), median(run["query"] for run in times)


def reparses(setting: Setting, source: Source, sites: list[Site]) -> list[float]:
    return list(_run(setting, "reparse", source.language, source.path, save(setting, sites), str(PAUSE_MILLISECONDS)))


def tree_bytes(setting: Setting, source: Source) -> int:
    return int(_run(setting, "tree", source.language, source.path))
