"""Reads and compares the protocol's arrays of tokens."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

# A token is five integers: the steps in line and column from the token before, the length, the type and the modifiers.
WIDTH = 5
# Lines this close to an edit are not distant: they may well belong to the statement that is being typed.
NEAR_LINES = 2


class Token(NamedTuple):
    column: int
    length: int
    name: str


Line = list[Token]


def by_row(data: Sequence[int], legend: Sequence[str]) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    row = 0
    column = 0
    for start in range(0, len(data), WIDTH):
        down, right, length, kind, _ = data[start : start + WIDTH]
        row += down
        column = right if down else column + right
        lines.setdefault(row, []).append(Token(column, length, legend[kind]))
    return lines


def distant(data: list[int], row: int) -> list[list[int]]:
    """The tokens that are distant from the row, in a form that is only good for comparing, and quick to make."""
    rows = list(accumulate(data[::WIDTH]))
    near = slice(bisect_left(rows, row - NEAR_LINES), bisect_left(rows, row + NEAR_LINES + 1))
    fields = [rows, data[1::WIDTH], data[2::WIDTH], data[3::WIDTH]]
    for field in fields:
        del field[near]
    return fields


def disturbed_rows(old: dict[int, Line], new: dict[int, Line], edited: int) -> list[int]:
    rows = sorted(old.keys() | new.keys())
    return [row for row in rows if abs(row - edited) > NEAR_LINES and old.get(row) != new.get(row)]


def changes(old: dict[int, Line], new: dict[int, Line], rows: Sequence[int]) -> Counter[str]:
    """How often each name gave way to each other name in these rows, going by where the tokens start."""
    counts: Counter[str] = Counter()
    for row in rows:
        before = {token.column: token.name for token in old.get(row, [])}
        after = {token.column: token.name for token in new.get(row, [])}
        for column in before | after:
            if before.get(column) != after.get(column):
                counts[f"{before.get(column, 'none')} → {after.get(column, 'none')}"] += 1
    return counts
