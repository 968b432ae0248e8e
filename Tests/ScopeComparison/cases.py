"""Decides which file is tokenized with which grammar."""

import codecs
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# The sets of grammars, with their folders under the tools folder.
SETS = {"linguist": "linguist-original", "vscode": "vscode"}


@dataclass(frozen=True, order=True)
class Case:
    scope: str
    path: Path


class GrammarSet:
    """A folder of grammars, with the names by which files belong to them."""

    def __init__(self, folder: Path) -> None:
        self.grammars = folder / "grammars"
        self.scopes = sorted(path.stem for path in self.grammars.glob("*.json"))
        self._by_alias: dict[str, str] = {}
        self._by_file_name: dict[str, str] = {}
        self._by_extension: dict[str, str] = {}
        languages = json.loads((folder / "languages.json").read_bytes())
        languages = {name: entry for name, entry in languages.items() if entry.get("tm_scope") in self.scopes}
        for name, entry in languages.items():
            scope = entry["tm_scope"]
            for alias in [name, *entry.get("aliases", [])]:
                self._by_alias.setdefault(_plain(alias), scope)
            for file_name in entry.get("filenames", []):
                self._by_file_name.setdefault(file_name, scope)
        # An extension that several languages share goes to one whose first extension it is.
        for part in (slice(1), slice(1, None)):
            for entry in languages.values():
                for extension in entry.get("extensions", [])[part]:
                    self._by_extension.setdefault(extension.lower(), entry["tm_scope"])

    def scope_of(self, path: Path) -> str | None:
        """Pygments names each folder after a language, which says more than an extension does."""
        return (
            self._by_alias.get(_plain(path.parent.name))
            or self._by_file_name.get(path.name)
            or self._by_extension.get("".join(path.suffixes[-2:]).lower())
            or self._by_extension.get(path.suffix.lower())
        )


def _plain(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "")


def files_in(folder: Path) -> list[Path]:
    """All files but the marks of the set-up scripts, and git's own."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in paths if not {".installed", ".git"} & set(path.relative_to(folder).parts))


def matching(grammars: GrammarSet, files: Sequence[Path], only: Sequence[str]) -> list[Case]:
    """Each file with the grammar of its own language, if the set has one."""
    cases = [Case(scope, path) for path in files if (scope := grammars.scope_of(path))]
    return [case for case in cases if not only or case.scope in only]


def crossed(grammars: GrammarSet, files: Sequence[Path], only: Sequence[str], count: int, seed: int) -> list[Case]:
    """Grammars with files of other languages. The grammars take turns, and a larger count only adds pairs."""
    generator = random.Random(seed)
    scopes = [scope for scope in grammars.scopes if not only or scope in only]
    generator.shuffle(scopes)
    own = {path: grammars.scope_of(path) for path in files}
    foreign = {scope: [path for path in files if own[path] != scope] for scope in scopes}
    cases: list[Case] = []
    while len(cases) < count and any(foreign.values()):
        for scope, paths in foreign.items():
            if paths:
                cases.append(Case(scope, paths.pop(generator.randrange(len(paths)))))
    return cases[:count]


def as_utf8(path: Path) -> bytes | None:
    """A file's text, or None if it is binary. A UTF-8 file stays as it is, with its byte order mark and line ends."""
    content = path.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", errors="replace").encode()
    if b"\0" in content:
        return None
    try:
        content.decode()
    except UnicodeDecodeError:
        return content.decode("latin-1").encode()
    return content
