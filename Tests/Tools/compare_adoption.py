"""Checks that adopting Helix gives real files a tree and takes no colour from them. `check_adoption` runs this."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

REQUIRED_TREES = 200
# These are the languages of the quick check, each with the folder of its examples.
QUICK_LANGUAGES = {
    "elixir": "elixir",
    "julia": "julia",
    "nix": "nixos",
    "ocaml": "ocaml",
    "perl": "perl",
    "typst": "typst",
}
ESCAPE = re.compile(r"\x1b\[([0-9;]*)m")


class Limn:
    """A limn with a home of its own."""

    def __init__(self, binary: str, home: str) -> None:
        self._binary = binary
        self._environment = {"HOME": home, "PATH": os.environ["PATH"], "COLORTERM": "truecolor"}

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [self._binary, *arguments]
        return subprocess.run(command, env=self._environment, capture_output=True, encoding="utf-8", errors="replace")

    def detect(self, paths: list[Path]) -> dict[Path, str]:
        output = self.run("highlight", "--format=json", "--layers=lexer", "--lines=1:1", *map(str, paths)).stdout
        answers = [json.loads(line) for line in output.split("\n") if line]
        return {Path(answer["path"]): answer["language"] for answer in answers}

    def names(self, path: Path) -> tuple[dict[int, str], str]:
        """Returns the name of each byte that has one, and limn's complaints."""
        result = self.run("highlight", "--format=json", str(path))
        if result.returncode != 0:
            return {}, f"status {result.returncode}: {result.stderr}"
        tokens = json.loads(result.stdout)["tokens"]
        return {at: token["name"] for token in tokens for at in range(token["start"], token["end"])}, result.stderr

    def styled(self, path: Path, theme: str) -> set[int]:
        """Returns the visible characters that a theme styles, by their numbers."""
        output = self.run("highlight", "--format=ansi", "--color=always", f"--theme={theme}", str(path)).stdout
        parts = ["0", *ESCAPE.split(output)]
        codes = [code for code, text in zip(parts[::2], parts[1::2], strict=True) for _ in "".join(text.split())]
        return {number for number, code in enumerate(codes) if code not in ("", "0")}


def compare(path: Path, before: Limn, after: Limn, theme: str) -> tuple[list[str], int]:
    """Returns what is wrong with a file's colours, and how many of its bytes the tree has named anew."""
    old, old_complaints = before.names(path)
    new, new_complaints = after.names(path)
    faults = [line for line in new_complaints.splitlines() if line not in old_complaints]
    text = path.read_bytes()
    if lost := {at for at in old.keys() - new.keys() if not text[at : at + 1].isspace()}:
        faults.append(f"{len(lost)} bytes lost their names, from offset {min(lost)} on")
    if unstyled := before.styled(path, theme) - after.styled(path, theme):
        faults.append(f"{len(unstyled)} characters lost their style in the imported theme")
    return faults, len(new.items() - old.items())


def check(before: Limn, after: Limn, helix: str, examples: Path, theme: str, is_quick: bool) -> list[str]:
    adoption = after.run("grammars", "adopt", helix, *(QUICK_LANGUAGES if is_quick else []))
    rows = [line.split() for line in adoption.stdout.splitlines()]
    adopted = {row[1] for row in rows if len(row) > 2 and row[2].startswith("adopted")}
    trees = {line.split()[0] for line in after.run("languages").stdout.splitlines() if "syntax" in line}
    faults = [f"{language} was not adopted" for language in QUICK_LANGUAGES if language not in adopted & trees]
    if not is_quick and len(trees) < REQUIRED_TREES:
        faults.append(f"fewer than {REQUIRED_TREES} languages have a tree")

    paths = sorted(path for path in examples.glob("*/*") if path.is_file())
    if is_quick:
        paths = [path for path in paths if path.parent.name in QUICK_LANGUAGES.values()]
    languages = {path: language for path, language in after.detect(paths).items() if language in adopted}
    improved = set()
    for path, language in languages.items():
        file_faults, renamed = compare(path, before, after, theme)
        faults += [f"{path.relative_to(examples)} ({language}): {fault}" for fault in file_faults]
        if renamed:
            improved.add(language)
    faults += [f"the tree of {language} coloured nothing" for language in QUICK_LANGUAGES if language not in improved]
    print(f"Adopted {len(adopted)} languages, so {len(trees)} have a tree.")
    print(f"Compared {len(languages)} files in {len(set(languages.values()))} of them.")
    return faults


def main(binary: str, helix: str, examples: str, theme: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as old_home, tempfile.TemporaryDirectory() as new_home:
        before = Limn(binary, old_home)
        after = Limn(binary, new_home)
        faults = check(before, after, helix, Path(examples), theme, is_quick="--quick" in options)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
