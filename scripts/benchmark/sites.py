"""Where keys are pressed. An `x` is typed and deleted again, so all positions can be worked out beforehand."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from .inputs import Source
from .setting import Setting


@dataclass(frozen=True)
class Site:
    row: int
    byte_column: int
    utf16_column: int
    offset: int


def choose(source: Source, count: int) -> list[Site]:
    """Seeded places after the first letter of a word, anywhere in a file whose lines end in LF."""
    data = source.path.read_bytes()
    words = [word.start() + 1 for word in re.finditer(rb"\b[a-z]{4,}", data)]
    offsets = random.Random(1).choices(words, k=count)
    sites, row, counted = {}, 0, 0
    for offset in sorted(offsets):
        row += data.count(b"\n", counted, offset)
        counted = offset
        before = data[data.rfind(b"\n", 0, offset) + 1 : offset]
        sites[offset] = Site(row, len(before), len(before.decode().encode("utf-16-le")) // 2, offset)
    return [sites[offset] for offset in offsets]


def save(setting: Setting, sites: list[Site]) -> Path:
    return setting.write("sites", "".join(f"{site.row} {site.byte_column} {site.offset}\n" for site in sites))
