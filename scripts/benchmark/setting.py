"""What all sections share: the programs, a scratch folder and the repeat counts."""

from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent.parent
# Nobody types without gaps, and caches and processors cool in them.
PAUSE_MILLISECONDS = 10


def grammar_name(language: str) -> str:
    """Of the languages whose grammars the peers load, only one is not named as its grammar is."""
    return "bash" if language == "shellscript" else language


class Failure(Exception):
    """A measurement cannot be made, or would not be true."""


@dataclass(frozen=True)
class RetypeOptions:
    languages: list[str]
    with_neovim: bool
    # For each file, the number of lines whose worst key is printed.
    worst: int


@dataclass(frozen=True)
class Setting:
    limn: Path
    floor: Path
    grammars: Path
    scratch: Path
    quick: bool
    # The folder into which scripts/bench unpacks what it fetches.
    tools: Path
    retype: RetypeOptions

    def repeats(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    def grammar(self, language: str) -> Path:
        return self.grammars / f"{grammar_name(language)}.so"

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_bytes(text.encode())
        return path
