"""Finds the places where two colourings of a text disagree on string, comment or keyword."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from .highlighter import Highlighted

# The classes that are compared, by the first part of a token's name. A lexer cannot always tell a character literal
# from a string, so the two are one class.
CLASSES = {"string": "string", "character": "string", "comment": "comment", "keyword": "keyword"}

# The layers may differ on whether a symbol, such as the `?` of a conditional, is a keyword or one of these.
SYMBOL_FAMILIES = {"operator", "punctuation"}


@dataclass(frozen=True)
class Disagreement:
    """A stretch of text that has one name from the lexer and one from both layers. The column counts characters."""

    path: Path
    line: int
    column: int
    lexer_name: str
    syntax_name: str
    text: str
    line_text: str


@dataclass(frozen=True)
class Comparison:
    language: str
    line_count: int
    disagreements: list[Disagreement]


def compare(path: Path, lexer: Highlighted, syntax: Highlighted) -> Comparison:
    text = lexer.text
    line_starts = [0] + [newline.end() for newline in re.finditer(b"\n", text)]
    line_ends = [*line_starts[1:], len(text)]
    disagreements = []
    end = 0
    for (lexer_name, syntax_name), run in groupby(zip(lexer.names, syntax.names, strict=True)):
        start = end
        end += sum(1 for _ in run)
        stretch = text[start:end]
        if not _disagree(lexer_name, syntax_name, stretch):
            continue
        first_visible = end - len(stretch.lstrip())
        row = bisect_right(line_starts, first_visible) - 1
        disagreements.append(
            Disagreement(
                path=path,
                line=row + 1,
                column=len(text[line_starts[row] : first_visible].decode(errors="replace")) + 1,
                lexer_name=lexer_name,
                syntax_name=syntax_name,
                text=stretch.strip().decode(errors="replace"),
                line_text=text[line_starts[row] : line_ends[row]].decode(),
            )
        )
    return Comparison(lexer.language, len(text.splitlines()), disagreements)


def _disagree(lexer_name: str, syntax_name: str, stretch: bytes) -> bool:
    families = {_family(lexer_name), _family(syntax_name)}
    classes = {CLASSES.get(family) for family in families}
    if len(classes) == 1 or stretch.isspace():
        return False
    is_symbol = re.search(rb"\w", stretch) is None
    return not (is_symbol and "keyword" in families and families & SYMBOL_FAMILIES)


@cache
def _family(name: str) -> str:
    # Despite its name, this token is no literal: it marks wildcards, entities and the flags of regular expressions.
    if name == "character.special":
        return "wildcard"
    return name.partition(".")[0]
