"""limn's highlights queries, in the form that tree-sitter and Neovim take. Every change leaves a note."""

import re

from . import floor
from .setting import ROOT, Failure, Setting

STRING = r'"(?:[^"\\]|\\.)*"'
TOKEN = re.compile(rf'{STRING}|;.*|[()\[\]]|[^\s()\[\]";]+')
# The parts of a PCRE2 pattern that mean the same in Vim's very magic syntax.
SAME_IN_VIM = re.compile(r"\\[dDsSwWt\W]|[*+?](?![+?])|\{\d+(?:,\d*)?\}(?![+?])|[\w ^$.|/#!'\",:;-]")
# The classes that Vim spells in another way.
VIM_CLASSES = {r"\p{Lu}": "[[:upper:]]", r"\p{Ll}": "[[:lower:]]", r"[\W\d]": "[^A-Za-z_]"}
# What each escape becomes between brackets. Any other escaped sign stands there without its backslash.
IN_VIM_BRACKETS = {"d": "0-9", "w": "0-9A-Za-z_", "s": "[:space:]"} | {sign: "\\" + sign for sign in "t\\]^-"}
VIM_GROUPS = {"(?:": ")", "(?!": ")@!", "(?=": ")@="}


def highlights(setting: Setting, language: str, notes: list[str]) -> str:
    text = _with_inherited(language)
    for mark in reversed(list(re.finditer(r"(?m)^; optional\n", text))):
        end = _end_of_pattern(text, mark.end())
        pattern = text[mark.end() : end]
        if reason := floor.objection(setting, language, pattern):
            notes.append(f"Left out of the {language} query, as optional ({reason}): `{' '.join(pattern.split())}`")
            text = text[: mark.start()] + text[end:]
    return text


def for_neovim(query: str, language: str, notes: list[str]) -> str:
    def convert(predicate: re.Match[str]) -> str:
        pattern = re.sub(r'\\([\\"])', r"\1", predicate[2][1:-1])
        return predicate[1] + '"' + re.sub(r'([\\"])', r"\\\1", _vim_pattern(pattern)) + '"'

    query, count = re.subn(rf"(#(?:not-|any-)*match\?\s+@[\w.-]+\s+)({STRING})", convert, query)
    changes = [f"{count} `#match?` rewritten in Vim's syntax"] if count else []
    if count := query.count("#is-not?"):
        changes.append(f"{count} `#is-not? local` taken as true, as Neovim does not resolve locals")
    if changes:
        notes.append(f"In Neovim's {language} query: {'; '.join(changes)}.")
    return query


def _with_inherited(language: str) -> str:
    text = (ROOT / "queries" / language / "highlights.scm").read_text(encoding="utf-8")
    if not (line := re.search(r"(?m)^; inherits: *(.+)\n", text)):
        return text
    parents = [_with_inherited(parent.strip()) for parent in line[1].split(",")]
    return "\n".join([*parents, text.replace(line[0], "")])


def _end_of_pattern(text: str, start: int) -> int:
    depth, end = 0, start
    for token in TOKEN.finditer(text, start):
        first = token[0][0]
        if first == ";":
            continue
        if depth == 0 and end > start and first not in "@?*+":
            break
        depth += (first in "([") - (first in ")]")
        end = token.end()
    return end


def _vim_pattern(pattern: str) -> str:
    """Refuses what it does not know: Vim would accept most of it, with another meaning."""
    rest = pattern
    # Each piece is an atom or a quantifier, and a group becomes one piece when it closes.
    pieces: list[str] = []
    groups: list[tuple[int, str]] = []
    while rest:
        if rest[:3] in VIM_GROUPS:
            taken, given = rest[:3], "%("
            groups.append((len(pieces), VIM_GROUPS[taken]))
        elif part := re.match(r"\(\?i:([a-z|?]+)\)", rest):
            # Vim can only ignore case in a whole pattern.
            taken = part[0]
            given = "%(" + "".join(f"[{sign}{sign.upper()}]" if sign.isalpha() else sign for sign in part[1]) + ")"
        elif rest[0] == "(" and rest[1:2] != "?":
            taken, given = "(", "%("
            groups.append((len(pieces), ")"))
        elif rest[0] == ")" and groups:
            start, closer = groups.pop()
            taken = ")"
            given = "".join(pieces[start:]) + closer
            del pieces[start:]
        elif rest[:2] in ("*+", "++", "?+") and pieces:
            taken = rest[:2]
            given = f"%({pieces.pop()}{rest[0]})@>"
        elif rest[0] in "=<>@%&~":
            taken, given = rest[0], "\\" + rest[0]
        elif known := next(filter(rest.startswith, VIM_CLASSES), None):
            taken = known
            given = VIM_CLASSES[known]
        elif part := re.match(r"\[(?:[^\]\\]|\\[dswt\W])+\]", rest):
            taken = part[0]
            given = re.sub(r"\\(.)", lambda escape: IN_VIM_BRACKETS.get(escape[1], escape[1]), taken)
        elif part := SAME_IN_VIM.match(rest):
            taken = given = part[0]
        else:
            raise Failure(f"{__file__} cannot put {rest!r} of {pattern!r} into Vim's syntax")
        pieces.append(given)
        rest = rest[len(taken) :]
    return "\\v" + "".join(pieces)
