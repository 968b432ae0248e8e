"""Random edits of the kinds that break highlighters, and their places in LSP's terms."""

import re
from os.path import commonprefix
from random import Random
from typing import NamedTuple

SNIPPETS = [
    *"xZ_1 \t\n\r\"'`\\/*#{}()[]<>:;,.=é😀名",
    *["\r\n", "```", '"""', "/*", "*/", "//", "--", "--[[", "]]", "${", "<<"],
]
LETTER = re.compile("[A-Za-z]")


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.end :]


def random_span(random: Random, text: str, longest: int) -> tuple[int, int]:
    start = _boundary(text, random.randint(0, len(text)))
    return start, _boundary(text, min(len(text), start + random.randint(0, longest)))


def random_edit(random: Random, text: str, usual_length: int) -> Edit:
    kind = random.choices(["type", "delete", "paste", "rename"], [5, 2, 1, 2])[0]
    if abs(len(text) - usual_length) > usual_length / 10:
        kind = "delete" if len(text) > usual_length else "paste"
    if kind == "delete":
        return Edit(*random_span(random, text, random.choice([1, 2, 9, 80])), "")
    if kind == "paste":
        copied = text[slice(*random_span(random, text, 120))]
        return Edit(*random_span(random, text, random.choice([0, 9, 200])), copied or "x")
    if kind == "rename" and (letter := LETTER.search(text, random.randint(0, len(text)))):
        return Edit(*letter.span(), random.choice([letter[0].swapcase(), letter[0] + "x"]))
    return Edit(*random_span(random, text, 0), random.choice(SNIPPETS))


def restoring_edit(text: str, sample: str) -> Edit:
    start = _boundary(text, len(commonprefix([text, sample])))
    kept = len(commonprefix([text[start:][::-1], sample[start:][::-1]]))
    if _boundary(text, len(text) - kept) != len(text) - kept:
        kept -= 1
    return Edit(start, len(text) - kept, sample[start : len(sample) - kept])


def position(text: str, index: int) -> dict[str, int]:
    before = text[:index]
    line = before.count("\n") + before.count("\r") - before.count("\r\n")
    return {"line": line, "character": _units(before[max(before.rfind("\n"), before.rfind("\r")) + 1 :])}


def line_range(text: str, start: int, end: int) -> object:
    return {"start": position(text, start), "end": position(text, end)}


def offset_range(text: str, start: int, end: int) -> object:
    return {"offset": _units(text[:start]), "length": _units(text[start:end])}


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _boundary(text: str, index: int) -> int:
    """No line and column name the middle of a CRLF."""
    return index - 1 if index and text[index - 1 : index + 1] == "\r\n" else index
