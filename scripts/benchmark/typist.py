"""Which lines are deleted and typed back, and with which keys."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from .tokens import Line

BRACKETS = {"(": ")", "[": "]", "{": "}"}
QUOTES = ('"', "'", "`")
CLOSERS = BRACKETS | {quote: quote for quote in QUOTES}
# A shorter line has too few keys to tell much, and a longer one would outweigh the others.
LINE_LENGTHS = range(12, 81)
# A line with fewer tokens outside comments and strings is hardly code.
FEWEST_CODE_TOKENS = 2


@dataclass(frozen=True)
class Edit:
    """Replaces `removed` by `inserted` in a line, between `before` and `after`."""

    row: int
    before: str
    removed: str
    inserted: str
    after: str

    @property
    def line(self) -> str:
        return self.before + self.inserted + self.after


@dataclass(frozen=True)
class Retyping:
    """The deletion leaves a line's indentation, and the keys bring the rest back."""

    deletion: Edit
    keys: list[Edit]


def choose_rows(lines: Sequence[str], colours: dict[int, Line], count: int) -> list[int]:
    """Seeded lines of code whose brackets balance, so that the file is mostly sound without them."""

    def suits(row: int) -> bool:
        line = lines[row]
        is_balanced = all(line.count(opener) == line.count(closer) for opener, closer in BRACKETS.items())
        code = [token for token in colours[row] if not token.name.startswith(("comment", "string"))]
        return len(line.strip()) in LINE_LENGTHS and is_balanced and len(code) >= FEWEST_CODE_TOKENS

    rows = list(filter(suits, sorted(colours)))
    return random.Random(1).sample(rows, min(count, len(rows)))


def retype(row: int, line: str, *, auto_close: bool) -> Retyping:
    code = line.lstrip()
    indentation = line.removesuffix(code)
    edits = []
    shown = line
    # The last state takes away any closer that the editor added and the line does not have.
    for typed in ["", *_states(code, auto_close=auto_close), code]:
        if indentation + typed != shown:
            edits.append(_difference(row, shown, indentation + typed))
            shown = edits[-1].line
    return Retyping(edits[0], edits[1:])


def _states(code: str, *, auto_close: bool) -> Iterator[str]:
    """The text after each key. A typed closer steps over the one that the editor added."""
    added = ""
    for index, key in enumerate(code):
        previous = code[:index][-1:]
        is_apostrophe = key == "'" and previous.isalnum()
        if added.startswith(key) and previous != "\\":
            added = added[1:]
        elif auto_close and key in CLOSERS and not added.startswith(QUOTES) and not is_apostrophe:
            added = CLOSERS[key] + added
        yield code[: index + 1] + added


def _difference(row: int, old: str, new: str) -> Edit:
    start = len(commonprefix([old, new]))
    kept = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    old_end = len(old) - kept
    new_end = len(new) - kept
    return Edit(row, old[:start], old[start:old_end], new[start:new_end], old[old_end:])
