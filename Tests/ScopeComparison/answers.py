"""Gets the tokens of files from VS Code's tokenizer and from limn."""

import gzip
import hashlib
import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vscode import tokenizer

# The start and end in bytes, and the scopes from the root, joined by spaces.
Token = tuple[int, int, str]
# Even a debug build on a busy machine needs less for all files of one scope, unless it is stuck.
PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class NoAnswer:
    reason: str


Answer = list[Token] | NoAnswer


class Oracle:
    """VS Code's answers, which are kept under a hash of all that they depend on."""

    def __init__(self, tools: Path, grammars: Path, process: tokenizer.Tokenizer) -> None:
        self._process = process
        self._cache = tools / "vscode-answers"
        self._cache.mkdir(exist_ok=True)
        self._setup = hashlib.sha256()
        for path in [tools / "vscode/.installed", tokenizer.SCRIPT, *sorted(grammars.glob("*.json"))]:
            self._setup.update(path.read_bytes())

    def answer(self, scope: str, path: Path) -> Answer:
        key = self._setup.copy()
        key.update(scope.encode() + b"\0" + path.read_bytes())
        cached = self._cache / f"{key.hexdigest()}.json.gz"
        if cached.exists():
            reply = json.loads(gzip.decompress(cached.read_bytes()))
        else:
            reply = self._process.ask(scope, path)
            # Another run must never read half a file.
            unfinished = cached.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(gzip.compress(json.dumps(reply).encode(), compresslevel=1))
            unfinished.replace(cached)
        return NoAnswer(reply["error"]) if "error" in reply else list(map(tuple, reply["tokens"]))


@dataclass(frozen=True)
class Limn:
    binary: Path
    grammars: Path
    environment: Mapping[str, str]

    def answers(self, scope: str, paths: Sequence[Path]) -> list[Answer]:
        """One process takes all files. If it fails, each is tried alone, so that only the guilty ones count."""
        options = ["--no-config", "--textmate", str(self.grammars), "--language", scope, "--format", "json", "--scopes"]
        command = [str(self.binary), "highlight", *options, *map(str, paths)]
        try:
            result = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, env=self.environment, timeout=PATIENCE_SECONDS
            )
        except subprocess.TimeoutExpired:
            failure = f"it did not end in {PATIENCE_SECONDS} s"
        else:
            lines = result.stdout.splitlines()
            if result.returncode == 0 and len(lines) == len(paths):
                return [_parse(line) for line in lines]
            message = result.stderr.decode(errors="replace").strip().partition("\n")[0]
            failure = f"status {result.returncode}, with {len(lines)} lines of output: {message}"
        if len(paths) == 1:
            return [NoAnswer(failure)]
        return [answer for path in paths for answer in self.answers(scope, [path])]


def _parse(line: bytes) -> Answer:
    try:
        return [(token["start"], token["end"], token["scopes"]) for token in json.loads(line)["tokens"]]
    except (ValueError, KeyError, TypeError) as error:
        return NoAnswer(f"its output is not JSON with scopes: {error!r}")
