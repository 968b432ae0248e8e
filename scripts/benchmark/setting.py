"""What all sections share: the programs, a scratch folder and the repeat counts."""

from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent.parent
# Nobody types without gaps, and caches and processors cool in them.
PAUSE_MILLISECONDS = 10


class Failure(Exception):
    """A measurement cannot be made, or would not be true."""


@dataclass(frozen=True)
class Setting:
    limn: Path
    floor: Path
    grammars: Path
    scratch: Path
    quick: bool

    def repeats(self, full: int, *, quick: int) -> int:
        return quick if self.quick else full

    def grammar(self, name: str) -> Path:
        return self.grammars / f"{name}.so"

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_bytes(text.encode())
        return path
