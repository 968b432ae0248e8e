"""Prints Markdown."""

from collections.abc import Sequence
from statistics import geometric_mean

Row = Sequence[str | float]


def heading(title: str, explanation: str) -> None:
    print(f"## {title}\n\n{explanation}\n", flush=True)


def subheading(title: str) -> None:
    print(f"### {title}\n", flush=True)


def table(columns: Sequence[str], rows: Sequence[Row], notes: Sequence[str] = ()) -> None:
    rule = ["---", *("---" if isinstance(cell, str) else "---:" for cell in rows[0][1:])]
    for row in [columns, rule, *rows]:
        print("| " + " | ".join(map(_cell, row)) + " |")
    if notes:
        print("\n" + "\n".join(f"- {note}" for note in notes))
    print(flush=True)


def mean(rows: Sequence[Row]) -> Row:
    columns = list(zip(*rows, strict=True))[1:]
    return [f"**Geometric mean of the {len(rows)} above**", *map(geometric_mean, columns)]


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int) or value == 0:
        return f"{value:,.0f}"
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3}f}"
