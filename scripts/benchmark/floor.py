"""Drives floor.c."""

import json
from pathlib import Path
from statistics import median
from typing import Any

from .inputs import Source
from .processes import output
from .setting import PAUSE_MILLISECONDS, Setting, grammar_name
from .sites import Site, save


def _run(setting: Setting, mode: str, language: str, *arguments: str | Path) -> Any:
    return json.loads(output([setting.floor, mode, setting.grammar(language), grammar_name(language), *arguments]))


def objection(setting: Setting, language: str, pattern: str) -> str | None:
    """What the grammar lacks for this pattern."""
    reason: str | None = _run(setting, "check", language, setting.write("pattern.scm", pattern))
    return reason


class Batch:
    """Parses and queries once for each call, so that it can take turns with the others."""

    def __init__(self, setting: Setting, source: Source, query: str) -> None:
        self._setting, self._source, self._query = setting, source, setting.write("floor.scm", query)
        self._runs: list[dict[str, float]] = []

    def run(self) -> float:
        # The second of two, with its memory at hand.
        self._runs.append(_run(self._setting, "batch", self._source.language, self._source.path, self._query, "2")[1])
        return sum(self._runs[-1].values())

    def medians(self) -> tuple[float, float]:
        return median(run["parse"] for run in self._runs), median(run["query"] for run in self._runs)


def reparses(setting: Setting, source: Source, sites: list[Site]) -> list[float]:
    return list(_run(setting, "reparse", source.language, source.path, save(setting, sites), str(PAUSE_MILLISECONDS)))


def tree_bytes(setting: Setting, source: Source) -> int:
    return int(_run(setting, "tree", source.language, source.path))
