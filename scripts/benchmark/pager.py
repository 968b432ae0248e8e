"""The section that times `limn pager` beside delta, on the log of a repository that it makes from real files."""

import random
import subprocess
import time
from pathlib import Path

from . import inputs, report
from .processes import Timer, medians, since
from .setting import Failure, Setting

TARGET_SPEED_UP = 2
SEED = 1
FILES_PER_COMMIT = 3
HUNKS_PER_FILE = 3
LONGEST_CHANGE_LINES = 12


def pager(setting: Setting) -> None:
    commits = setting.repeats(1000, quick=20)
    runs = setting.repeats(5, quick=1)
    report.heading("Pager", f"Median of {runs}: the whole process, on `git log -p --color` of {commits} commits.")
    repository = setting.scratch / "history"
    _make_repository(repository, [inputs.retyped(setting, name).path for name in inputs.RETYPED], commits)
    log = setting.scratch / "history.log"
    log.write_bytes(
        subprocess.run(["git", "-C", repository, "log", "-p", "--color"], capture_output=True, check=True).stdout
    )

    limn_command = [str(setting.limn), "pager", "--no-config", "--color", "always"]
    delta_command = ["delta", "--no-gitconfig", "--paging", "never", "--dark"]
    limn, delta = medians([_filter(command, log, repository) for command in (limn_command, delta_command)], runs)
    verdict = "met" if delta >= TARGET_SPEED_UP * limn else "**missed**"
    note = f"The target is {TARGET_SPEED_UP} times delta's speed. It is {verdict}, with {delta / limn:.1f} times."
    report.table(
        ["Log", "limn", "delta", "Ratio"], [[f"{log.stat().st_size / 1e6:.1f} MB", limn, delta, limn / delta]], [note]
    )


def _make_repository(folder: Path, sources: list[Path], commits: int) -> None:
    """Each commit changes a few places in a few files: it renames a word in some lines, and moves or drops others."""
    chooser = random.Random(SEED)
    files = {source.name: source.read_bytes().splitlines(keepends=True) for source in sources}
    stream = bytearray()
    for number in range(commits):
        stream += b"commit refs/heads/main\ncommitter Benchmark <> %d +0000\ndata 7\nChange\n" % number
        for name in chooser.sample(sorted(files), FILES_PER_COMMIT) if number else files:
            for _ in range(HUNKS_PER_FILE if number else 0):
                _change(files[name], chooser)
            content = b"".join(files[name])
            stream += b"M 644 inline %s\ndata %d\n%s\n" % (name.encode(), len(content), content)
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
    subprocess.run(["git", "-C", folder, "fast-import", "--quiet"], input=stream, check=True)


def _change(lines: list[bytes], chooser: random.Random) -> None:
    start = chooser.randrange(len(lines))
    place = slice(start, start + chooser.randint(1, LONGEST_CHANGE_LINES))
    kind = chooser.choice(["rename", "rename", "copy", "drop"])
    if kind == "rename":
        lines[place] = [line.replace(b"e", b"E", 1) for line in lines[place]]
    elif kind == "copy":
        target = chooser.randrange(len(lines))
        lines[target:target] = lines[place]
    elif len(lines) > 2 * LONGEST_CHANGE_LINES:
        del lines[place]


def _filter(command: list[str], log: Path, repository: Path) -> Timer:
    """Times a program that reads the log in the repository, after one run that shows that backgrounds come out."""

    def run(output: int) -> bytes:
        with log.open("rb") as source:
            return subprocess.run(command, stdin=source, stdout=output, cwd=repository, check=True).stdout

    if b"48;2;" not in run(subprocess.PIPE):
        raise Failure(f"{command[0]} printed no backgrounds")

    def timer() -> float:
        began = time.perf_counter()
        run(subprocess.DEVNULL)
        return since(began)

    return timer
