"""Asks VS Code's tokenizer, which runs in a process of its own."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

SCRIPT = Path(__file__).with_name("tokenize.mjs")


class Tokenizer:
    def __init__(self, jobs: IO[bytes], answers: IO[bytes]) -> None:
        self._jobs = jobs
        self._answers = answers

    def ask(self, scope: str, path: Path, *, timed: bool = False) -> dict[str, Any]:
        """The answer has `tokens`, or `milliseconds` if it is timed, or else `error`."""
        self._jobs.write(json.dumps({"scope": scope, "path": str(path), "timed": timed}).encode() + b"\n")
        self._jobs.flush()
        if not (line := self._answers.readline()):
            raise ChildProcessError(f"VS Code's tokenizer ended on {path}, as {scope}")
        return dict(json.loads(line))


@contextmanager
def running(tools: Path, grammars: Path) -> Iterator[Tokenizer]:
    """`tools` is the folder that `need_vscode` has filled, and `grammars` holds files named SCOPE.json."""
    command = [tools / "vscode/node", SCRIPT, tools / "vscode/app", grammars]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        yield Tokenizer(process.stdin, process.stdout)
