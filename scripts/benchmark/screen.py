"""The section that times a key until its colour is on Neovim's screen, with limn's plugin and with tree-sitter."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, geometric_mean

from neovim_ui.session import NeovimError, Session

from . import inputs, memory, queries, report
from .inputs import Source
from .processes import since
from .setting import PACKAGE, ROOT, Failure, Setting

WIDTH = 100
HEIGHT = 50
KEYWORD_COLOUR = 0x123456
# Keys are typed about this far through the file.
PLACES = (0.25, 0.5, 0.75)
COPIES = 10
# A new statement can follow a line that matches. Neither pattern matches in the comments of its file.
BEFORE_STATEMENT = {
    "python": r" {8}ans = .*\)",
    "javascript": r"\t+\w+ = \w+\( .* \);",
    "c": r" +\w+ = \w+\(.*\);",
}
# Each key, the word after it, and whether that word is a keyword.
KEYS = (("<BS>", "retur", False), ("n", "return", True))
PAUSE_SECONDS = 0.05
COLOUR_SECONDS = 30


@dataclass
class Typist:
    """Types in one Neovim, and keeps the results."""

    name: str
    session: Session
    times: list[float] = field(default_factory=list)
    in_own_frame: int = 0

    def press(self, keys: str, word: str, is_keyword: bool) -> tuple[float, bool]:
        """Returns the time until the cursor's line is `word` in the right colour, and whether it never had another."""
        grid = self.session.grid
        frames: list[bool] = []

        def note_frame() -> None:
            cells = [cell for cell in grid.rows[grid.cursor_row] if cell.text != " "]
            if "".join(cell.text for cell in cells) == word:
                frames.append(all((grid.foreground(cell) == KEYWORD_COLOUR) == is_keyword for cell in cells))

        self.session.on_frame = note_frame
        began = time.perf_counter()
        self.session.notify("nvim_input", keys)
        if not self.session.watch(COLOUR_SECONDS, lambda: True in frames):
            raise Failure(f"after {keys}, {self.name} did not give '{word}' its colour:\n{grid}")
        return since(began), frames[0]

    def type_at(self, line: int, rounds: int, rest_seconds: float) -> None:
        self.press(f"{line}Gzzoreturn", "return", True)
        self.session.watch(rest_seconds)
        for key in KEYS * rounds:
            milliseconds, is_in_own_frame = self.press(*key)
            self.times.append(milliseconds)
            self.in_own_frame += is_in_own_frame
            self.session.watch(PAUSE_SECONDS)
        self.session.notify("nvim_input", "<Esc>u")
        self.session.watch(rest_seconds)

    @property
    def own_frame_percent(self) -> float:
        return 100 * self.in_own_frame / len(self.times)


def screen(setting: Setting) -> None:
    rounds = setting.repeats(15, quick=1)
    report.heading(
        "On Neovim's screen",
        f"Mean of {len(KEYS) * rounds} keys at each of {len(PLACES)} places, from the key to the first frame with its "
        "colour. Own frame: the percentage of keys that never showed in another colour. Memory is resident megabytes.",
    )
    rows: list[report.Row] = []
    notes: list[str] = []
    ratios = []
    for original in inputs.MAIN:
        if original.language not in BEFORE_STATEMENT:
            continue
        tree_sitter = _tree_sitter_setup(setting, original.language, notes)
        copies = Source(setting.write(f"copies{original.path.suffix}", original.text() * COPIES), original.language)
        for name, source in ((original.name, original), (f"{COPIES} copies", copies)):
            with (
                _neovim("limn", source, _limn_setup(setting)) as limn,
                _neovim("tree-sitter", source, tree_sitter) as peer,
            ):
                for line in _lines(source):
                    for typist in (limn, peer):
                        typist.type_at(line, rounds, rest_seconds=0.1 if setting.quick else 1.5)
                own, others = _megabytes(limn), _megabytes(peer)
                daemon = memory.megabytes_of_children(limn.session.process.pid, "Rss")
            ratios.append(fmean(limn.times) / fmean(peer.times))
            times = [fmean(limn.times), fmean(peer.times), ratios[-1]]
            frames = [limn.own_frame_percent, peer.own_frame_percent]
            rows.append([name, source.path.stat().st_size // 1000, *times, *frames, own, others, daemon])
    columns = ["File", "kB", "limn", "tree-sitter", "Ratio", "Own frame, limn", "tree-sitter"]
    columns += ["Neovim's memory, limn", "tree-sitter", "limn's own"]
    report.table(columns, rows, [f"The geometric mean of the ratios is {geometric_mean(ratios):.2f}.", *notes])


def _lines(source: Source) -> list[int]:
    lines = source.text().split("\n")
    pattern = re.compile(BEFORE_STATEMENT[source.language])
    numbers = [number for number, line in enumerate(lines, start=1) if pattern.fullmatch(line)]
    return [min(numbers, key=lambda number: abs(number - share * len(lines))) for share in PLACES]


def _limn_setup(setting: Setting) -> str:
    return (
        f"vim.opt.runtimepath:prepend({_quoted(ROOT / 'editors/neovim')})\n"
        f"require('limn').setup({{ command = {{ {_quoted(setting.limn)}, 'serve', '--no-config' }} }})\n"
    )


def _tree_sitter_setup(setting: Setting, language: str, notes: list[str]) -> str:
    """Neovim gets the same grammar and highlights as limn, and no injections."""
    query = queries.for_neovim(queries.highlights(setting, language, notes), language, notes)
    return (
        f"vim.treesitter.language.add('{language}', {{ path = {_quoted(setting.grammar(language))} }})\n"
        f"dofile({_quoted(PACKAGE / 'predicates.lua')})\n"
        f"vim.treesitter.query.set('{language}', 'injections', '')\n"
        f"vim.treesitter.query.set('{language}', 'highlights', {_quoted(query)})\n"
        f"vim.api.nvim_create_autocmd('FileType', {{ callback = function() vim.treesitter.start() end }})\n"
    )


def _quoted(value: str | Path) -> str:
    return json.dumps(os.fspath(value), ensure_ascii=False)


@contextmanager
def _neovim(name: str, source: Source, setup: str) -> Iterator[Typist]:
    before = [
        "syntax off",
        # Neovim takes a header for C++, unless it is told otherwise.
        "let c_syntax_for_h = 1",
        # By default, Neovim abandons a parse after two seconds.
        f"set redrawtime={COLOUR_SECONDS * 1000}",
        f"lua {' '.join(setup.splitlines())}",
    ]
    colours = [f"+highlight {group} guifg=#{KEYWORD_COLOUR:06x}" for group in ("@keyword", "@keyword.return")]
    arguments = [word for command in before for word in ("--cmd", command)]
    try:
        with closing(Session([*arguments, *colours, source.path], WIDTH, HEIGHT)) as session:
            yield Typist(name, session)
    except NeovimError as error:
        raise Failure(str(error)) from error


def _megabytes(typist: Typist) -> float:
    return memory.megabytes_of_process(typist.session.process.pid, "Rss")
