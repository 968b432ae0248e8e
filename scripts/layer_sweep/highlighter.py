"""Runs limn on one file with a chosen layer."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# These languages inject code that stands outside their strings and comments, so their injections are compared too.
HOSTS_OF_CODE = {"dockerfile", "html", "makefile", "markdown", "markdown_inline", "php", "rust"}


class Failure(Exception):
    """The sweep cannot go on, for a reason that the user can mend."""


@dataclass(frozen=True)
class Highlighted:
    language: str
    # The file's text, in UTF-8.
    text: bytes
    # For each byte of the text, the name of its token, or "none".
    names: list[str]


def copy_queries(queries: Path, scratch: Path) -> Path:
    """Copies the queries without the injections into strings and comments, whose colours differ by design."""
    copy = scratch / "queries"
    shutil.copytree(queries, copy, copy_function=shutil.copyfile)
    for injections in copy.glob("*/injections.scm"):
        if injections.parent.name not in HOSTS_OF_CODE:
            injections.write_text("")
    return copy


@dataclass(frozen=True)
class Highlighter:
    limn: Path
    queries: Path
    scratch: Path

    def highlight(self, path: Path, language: str | None, layer: str) -> Highlighted:
        """Colours a file with the layers up to the given one. Without a language, limn detects it."""
        # limn's offsets count bytes of UTF-8, so it gets a valid copy. The copy keeps the name, for detection.
        text = path.read_bytes().decode(errors="replace").encode()
        copy = self.scratch / "files" / path.name
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(text)

        command = [str(self.limn.absolute()), "highlight", "--no-config", "--queries", str(self.queries)]
        command += ["--format", "json", "--layers", layer]
        if language:
            command += ["--language", language]
        result = subprocess.run([*command, str(copy)], stdout=subprocess.PIPE, check=False)
        if result.returncode != 0 or not result.stdout:
            raise Failure(f"limn could not colour {path}")

        answer = json.loads(result.stdout)
        names = ["none"] * len(text)
        for token in answer["tokens"]:
            names[token["start"] : token["end"]] = [token["name"]] * (token["end"] - token["start"])
        return Highlighted(answer["language"], text, names)
