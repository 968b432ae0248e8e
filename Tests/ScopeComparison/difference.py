"""Finds and describes the first byte on which two lists of tokens disagree."""

import re
from collections.abc import Sequence

from .answers import Token

LINE_END = re.compile(rb"\r\n?|\n")
# The editor's tokenizer never sees line ends or the byte order mark, so they have no scopes to compare.
UNSEEN = re.compile(rb"\A\xef\xbb\xbf|[\r\n]+")
# A line is shown up to this many characters on each side of the difference.
CONTEXT = 70


def describe(text: bytes, root: str, expected: Sequence[Token], actual: Sequence[Token]) -> str | None:
    """None if every byte has the same scopes."""
    previous_end = 0
    for start, end, _ in actual:
        if not previous_end <= start <= end <= len(text):
            return f": limn's token from byte {start} to {end} is out of order, or outside the text"
        previous_end = end
    theirs = _by_byte(text, root, expected)
    ours = _by_byte(text, root, actual)
    if ours == theirs:
        return None
    offsets = [offset for offset in range(len(text)) if ours[offset] != theirs[offset]]
    first = offsets[0]
    lines = LINE_END.split(text[:first])
    before = lines[-1].decode(errors="replace")
    after = LINE_END.split(text[first:], maxsplit=1)[0].decode(errors="replace")
    return (
        f":{len(lines)}:{len(before) + 1}: {len(offsets):,} of {len(text):,} bytes differ\n"
        f"  line:    {before[-CONTEXT:]}▶{after[:CONTEXT]}\n"
        f"  VS Code: {theirs[first]}\n"
        f"  limn:    {ours[first]}"
    )


def _by_byte(text: bytes, root: str, tokens: Sequence[Token]) -> list[str]:
    stacks = [root] * len(text)
    for start, end, scopes in tokens:
        stacks[start:end] = [scopes] * (end - start)
    for match in UNSEEN.finditer(text):
        stacks[match.start() : match.end()] = [root] * len(match[0])
    return stacks
