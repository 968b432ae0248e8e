"""Measures how many lines of real files limn indents as their authors did. Run it through check_indentation.

Each file is stripped of its indentation and indented in one request. Where indentation is syntax, a file is instead cut
after a line, and the new line there is compared with the file's next. Pygments says which lines are code.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pygments.lexers import get_lexer_by_name  # type: ignore[import-not-found,import-untyped,unused-ignore]

# Each row of this file has a language, a role, a Debian package, and the pattern of the files in it.
CORPUS = Path(__file__).with_name("indentation_corpus.txt")
NEW_LINE_LANGUAGES = {"python", "yaml", "haskell"}
OTHER_NAMES = {"shellscript": ("bash", "sh"), "csharp": ("csharp", "cs")}
FILES_PER_PROJECT = 12
QUICK_FILES_PER_PROJECT = 4
NEW_LINES_PER_FILE = 25
FILE_BYTES = range(1500, 40_000)
TAB_WIDTH = 8
# The share of lines that each project of a quick run must reach.
QUICK_TARGET = 0.95

# Neovim indents each job's text as a buffer of its own, and writes the columns of the lines.
NEOVIM_SCRIPT = """
local results = {}
for _, job in ipairs(vim.json.decode(io.read("*a"))) do
  vim.cmd("enew!")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, job.lines)
  vim.bo.filetype = job.filetype
  vim.bo.shiftwidth, vim.bo.tabstop, vim.bo.expandtab = job.width, 8, true
  vim.bo.autoindent = true
  vim.cmd(job.new_line and "silent! normal! Gox" or "silent! normal! gg=G")
  results[#results + 1] = vim.tbl_map(vim.fn.indent, vim.fn.range(1, vim.fn.line("$")))
  vim.cmd("bwipeout!")
end
io.write(vim.json.encode(results))
"""


@dataclass
class Project:
    language: str
    role: str
    package: str
    pattern: str


@dataclass
class Trial:
    """A text to indent, and the columns that some of its lines should get."""

    path: Path
    lines: list[str]
    width: int
    expected: dict[int, int]
    originals: list[str]
    # Whether only the last line, which is empty, is asked for.
    is_new_line: bool


class Limn:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.request("initialize", capabilities={})

    def notify(self, method: str, number: int | None = None, **params: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | ({"id": number} if number else {}))
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def request(self, method: str, **params: Any) -> Any:
        assert self.process.stdout
        self.notify(method, 1, **params)
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if "error" in message:
                sys.exit(f"{method} failed: {message['error']}")
            if "result" in message:
                return message["result"]
            if message["method"] in ("window/showMessage", "window/logMessage"):
                print(message["params"]["message"], file=sys.stderr)
        sys.exit("limn ended before it answered")

    def columns(self, trial: Trial, language: str) -> dict[int, int]:
        document = {"uri": "file:///trial"}
        text = "\n".join(trial.lines)
        self.notify(
            "textDocument/didOpen", textDocument=document | {"languageId": language, "version": 1, "text": text}
        )
        last = len(trial.lines) - 1
        first = last if trial.is_new_line else 0
        lines = {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 0}}
        options = {"tabSize": trial.width, "insertSpaces": True}
        answer = self.request("limn/indentation", textDocument=document, range=lines, options=options)
        self.notify("textDocument/didClose", textDocument=document)
        return {item["line"]: len(item["indent"] or "") for item in answer}


def neovim_columns(trials: list[Trial], language: str) -> list[dict[int, int]]:
    new_line = trials[0].is_new_line
    filetype = OTHER_NAMES.get(language, (language, language))[1]
    jobs = [
        {"lines": t.lines[:-1] if new_line else t.lines, "width": t.width, "filetype": filetype, "new_line": new_line}
        for t in trials
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write('vim.cmd("filetype plugin indent on | syntax on")' + NEOVIM_SCRIPT)
        script.flush()
        command = ["nvim", "--clean", "--headless", "-n", "-l", script.name]
        run = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True, check=True)
    return [dict(enumerate(columns)) for columns in json.loads(run.stdout)]


def column(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(TAB_WIDTH))


def classify(text: str, language: str) -> tuple[set[int], set[int]]:
    """Returns the lines that start with code, and those that start inside a string or a comment."""
    lexer = get_lexer_by_name(OTHER_NAMES.get(language, (language, language))[0], stripnl=False)
    code: set[int] = set()
    inside: set[int] = set()
    line = 0
    has_started = False
    for kind, value in lexer.get_tokens(text):
        name = str(kind)
        is_comment = ".Comment" in name and ".Preproc" not in name or name.endswith("String.Doc")
        for index, part in enumerate(value.split("\n")):
            if index > 0:
                line += 1
                has_started = False
                if (is_comment and (part or index < value.count("\n"))) or (".String" in name and not is_comment):
                    inside.add(line)
            if part.strip() and not has_started:
                has_started = True
                if not is_comment and line not in inside:
                    code.add(line)
    return code, inside


def trials_of(path: Path, language: str, new_lines: bool) -> Iterator[Trial]:
    text = path.read_text(errors="replace")
    lines = text.split("\n")
    code, inside = classify(text, language)
    numbers = sorted(code)
    steps = Counter(column(lines[b]) - column(lines[a]) for a, b in zip(numbers, numbers[1:], strict=False))
    width = next((step for step, _ in steps.most_common() if 2 <= step <= TAB_WIDTH), 4)
    if language not in NEW_LINE_LANGUAGES and not new_lines:
        stripped = [line if number in inside else line.lstrip(" \t") for number, line in enumerate(lines)]
        yield Trial(
            path, stripped, width, {number: column(lines[number]) for number in numbers}, lines, is_new_line=False
        )
        return
    # Only the author knows where a block ends, so a line that stands less deep than the line above is no trial.
    candidates = [n for n in numbers if n - 1 in code and column(lines[n]) >= column(lines[n - 1])]
    for number in spread(candidates, NEW_LINES_PER_FILE):
        yield Trial(path, [*lines[:number], ""], width, {number: column(lines[number])}, lines, is_new_line=True)


def spread(items: list[Any], count: int) -> list[Any]:
    return items if len(items) <= count else [items[index * len(items) // count] for index in range(count)]


def files_of(project: Project, folder: Path, count: int) -> list[Path]:
    paths = sorted((folder / project.package).glob("**/" + project.pattern))
    usable = [
        p
        for p in paths
        if p.is_file() and not p.is_symlink() and p.stat().st_size in FILE_BYTES and not re.search(r"\.min\.", p.name)
    ]
    if not usable:
        sys.exit(f"{project.package} has no files like {project.pattern}")
    return spread(usable, count)


def count_right(trials: list[Trial], answers: list[dict[int, int]], shows_misses: bool = False) -> int:
    right = 0
    for trial, columns in zip(trials, answers, strict=True):
        last_error = 0
        for number, expected in trial.expected.items():
            error = columns.get(number, 0) - expected
            right += error == 0
            if shows_misses and error not in (0, last_error):
                print(
                    f"{trial.path.name}:{number + 1}: {error:+}",
                    *trial.originals[max(0, number - 2) : number + 1],
                    sep="\n|",
                )
            last_error = error
    return right


def print_row(language: str, role: str, package: str, total: int, *counts: int) -> None:
    shares = (f"{count / total:6.1%}" for count in counts)
    print(f"{language:12} {role:6} {package:34} {total:6}", *shares, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="check_indentation", description=__doc__)
    parser.add_argument("limn", help=argparse.SUPPRESS)
    parser.add_argument("folder", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--list-packages", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--quick", action="store_true", help="take a few files, and fail if a project is below 95%%")
    parser.add_argument("--neovim", action="store_true", help="measure Neovim too")
    parser.add_argument("--new-lines", action="store_true", help="measure new lines in every language")
    parser.add_argument("--misses", action="store_true", help="show the first line of each run of wrong lines")
    parser.add_argument("--only", help="a pattern for the rows of the corpus to take")
    parser.add_argument("--queries", help="a folder of queries to try")
    arguments = parser.parse_args()

    rows = [row for row in CORPUS.read_text().splitlines() if row and not row.startswith("#")]
    projects = [Project(*row.split()) for row in rows if re.search(arguments.only or "", row)]
    projects = [project for project in projects if project.role == "quick" or not arguments.quick]
    if arguments.list_packages:
        print(*sorted({project.package for project in projects}))
        return
    limn = Limn(
        [arguments.limn, "serve", "--no-config", *(["--queries", arguments.queries] if arguments.queries else [])]
    )
    failed = []
    # For each language and project, the number of lines, and then how many of them each program got right.
    tallies: dict[str, list[list[int]]] = {}
    print(f"{'language':12} {'role':6} {'package':34} {'lines':>6} {'limn':>6}", "Neovim" if arguments.neovim else "")
    for project in projects:
        paths = files_of(project, arguments.folder, QUICK_FILES_PER_PROJECT if arguments.quick else FILES_PER_PROJECT)
        trials = [trial for path in paths for trial in trials_of(path, project.language, arguments.new_lines)]
        total = sum(len(trial.expected) for trial in trials)
        counts = [count_right(trials, [limn.columns(trial, project.language) for trial in trials], arguments.misses)]
        if arguments.neovim:
            counts.append(count_right(trials, neovim_columns(trials, project.language)))
        print_row(project.language, project.role, project.package, total, *counts)
        tallies.setdefault(project.language, []).append([total, *counts])
        if arguments.quick and counts[0] < QUICK_TARGET * total:
            failed.append(project.package)
    print()
    for language, tally in tallies.items():
        print_row(language, "all", "", *map(sum, zip(*tally, strict=True)))
    if failed:
        sys.exit(f"Fewer than {QUICK_TARGET:.0%} of the lines are right in {', '.join(failed)}")


if __name__ == "__main__":
    main()
