"""Compares the colours of real files in sections with their colours when parsed whole. check_sections runs it."""

import argparse
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from benchmark.client import Client

LANGUAGES = {
    "c": ["c"],
    "cpp": ["cc", "cpp"],
    "csharp": ["cs"],
    "css": ["css"],
    "go": ["go"],
    "java": ["java"],
    "javascript": ["js"],
    "kotlin": ["kt"],
    "markdown": ["md"],
    "python": ["py"],
    "rust": ["rs"],
    "swift": ["swift"],
    "typescript": ["ts"],
}
# Sections this small are cut at nearly every place that the rules allow, which is a harder test than the usual size.
SECTION_BYTES = 64
FILE_BYTES = range(2000, 400_000)
FILES_PER_LANGUAGE = 300
QUICK_FILES_PER_LANGUAGE = 25
TARGET = 0.9999


@dataclass
class Colours:
    # One name for each byte.
    names: list[str]
    has_errors: bool
    parses: int


@contextmanager
def daemon(limn: Path, section_bytes: int) -> Iterator[Client]:
    command = [str(limn), "serve", "--no-config"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        client = Client(process.pid, process.stdin, process.stdout)
        options = {"limits": {"sectionBytes": section_bytes}, "syntaxDiagnostics": section_bytes == 0}
        client.initialize({**options, "positionEncoding": "utf-8", "shippedProcessors": False})
        yield client


def colours(client: Client, language: str, text: str) -> Colours:
    document = {"textDocument": {"uri": "file:///compared"}}
    client.diagnostics = []
    item = {**document["textDocument"], "languageId": language, "version": 1, "text": text}
    client.notify("textDocument/didOpen", {"textDocument": item})
    client.request("limn/settle", document)
    names = [""] * len(text.encode())
    line_starts = [0, *accumulate(map(len, text.encode().splitlines(keepends=True)))]
    for token in client.request("limn/tokens", document)["tokens"]:
        start, end = (
            line_starts[at["line"]] + at["character"] for at in (token["range"]["start"], token["range"]["end"])
        )
        names[start:end] = [token["name"]] * (end - start)
    parses = client.request("limn/status", {})["documents"][0]["work"]["parses"]
    has_errors = bool(client.diagnostics)
    client.notify("textDocument/didClose", document)
    client.request("limn/status", {})
    return Colours(names, has_errors, parses)


def files(folders: list[Path], extensions: list[str], count: int) -> list[Path]:
    paths = [path for folder in folders for extension in extensions for path in sorted(folder.rglob(f"*.{extension}"))]
    paths = [path for path in paths if path.is_file() and path.stat().st_size in FILE_BYTES]
    return random.Random(1).sample(paths, min(count, len(paths)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer files")
    parser.add_argument("--misses", action="store_true", help="show the first difference in each file")
    parser.add_argument("limn", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()

    print("| Language | Files with no errors | kB | Further parses | Equal bytes |\n|---|---|---|---|---|")
    failed = []
    with daemon(arguments.limn, 0) as whole_client, daemon(arguments.limn, SECTION_BYTES) as cut_client:
        for language, extensions in LANGUAGES.items():
            count = QUICK_FILES_PER_LANGUAGE if arguments.quick else FILES_PER_LANGUAGE
            compared = total = different = cuts = 0
            for path in files(arguments.folders, extensions, count):
                text = path.read_bytes().decode(errors="replace")
                whole = colours(whole_client, language, text)
                if whole.has_errors:
                    continue
                cut = colours(cut_client, language, text)
                misses = [
                    index for index, pair in enumerate(zip(whole.names, cut.names, strict=True)) if pair[0] != pair[1]
                ]
                if misses and arguments.misses:
                    line = text.encode().count(b"\n", 0, misses[0]) + 1
                    print(
                        f"{path}:{line}: {cut.names[misses[0]]!r}, not {whole.names[misses[0]]!r} ({len(misses)} bytes)"
                    )
                compared += 1
                total += len(whole.names)
                different += len(misses)
                cuts += cut.parses - whole.parses
            share = 1 - different / total if total else 0
            print(f"| {language} | {compared} | {total // 1000} | {cuts} | {share:.4%} |", flush=True)
            if share < TARGET or cuts <= 0:
                failed.append(language)
    if failed:
        sys.exit(f"limn: sections change the colours, or were not tried, in {', '.join(failed)}")


if __name__ == "__main__":
    main()
