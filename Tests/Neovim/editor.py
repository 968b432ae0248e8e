"""Neovim with the plugin, as a test's user sees it. Rows and columns count from 0."""

import itertools
import json
import os
import tempfile
import unittest
from pathlib import Path

from neovim_ui.session import Session

ROOT = Path(__file__).resolve().parents[2]
LIMN = os.environ["LIMN_BINARY"]
WIDTH = 80
HEIGHT = 24
PATIENCE_SECONDS = 20

# Each of these groups gets a colour of its own, so that a cell's colour says which group painted it. A token whose name
# is not listed falls back to its family. Groups without an @ are those of Vim's syntax, and of the rainbow.
GROUPS = [
    *("@attribute", "@boolean", "@character", "@comment", "@constant", "@constructor", "@function", "@keyword"),
    *("@label", "@markup", "@module", "@number", "@operator", "@property", "@punctuation", "@string", "@tag", "@type"),
    *("@variable", "@variable.parameter", "@variable.member", "@lsp.type.class"),
    *("Comment", "Statement", "String", "LimnBracket1", "LimnBracket2", "LimnBracket3"),
]
COLOURS = {group: 0x100000 + index for index, group in enumerate(GROUPS)}
GROUP_BY_COLOUR = {colour: group for group, colour in COLOURS.items()}

INIT = """
vim.opt.runtimepath:prepend(%s)
vim.cmd("set laststatus=0 noruler noshowcmd noshowmode nohlsearch cmdheight=2 shortmess+=FI report=9999 autoread")
vim.g.loaded_matchparen = 1
-- Some filetype plugins look for these, which takes a second.
vim.g.loaded_python3_provider = 0
vim.g.loaded_perl_provider = 0
for group in pairs(vim.api.nvim_get_hl(0, {})) do
  if group:find("^@") then vim.api.nvim_set_hl(0, group, { link = group:match("^(.*)%%.") }) end
end
for group, colour in pairs(vim.json.decode([[%s]])) do
  vim.api.nvim_set_hl(0, group, { fg = colour })
end
notices = {}
vim.notify = function(text) table.insert(notices, text) end
"""

SETTLE = """
for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
  local document = require("limn.buffers").document(vim.api.nvim_win_get_buf(window))
  if document then assert(document:ask("limn/settle", {})) end
end
"""


class Editor:
    def __init__(self, folder, arguments, options, path):
        init = INIT % (json.dumps(str(ROOT / "editors/neovim")), json.dumps(COLOURS))
        if options:
            init += f"require('limn').setup({options})"
        (folder / "init.lua").write_text(init)
        # limn is found in PATH, and finds no settings of the user's.
        environment = {**os.environ, "PATH": path, "XDG_CONFIG_HOME": str(folder), "XDG_STATE_HOME": str(folder)}
        self.session = Session(["-u", folder / "init.lua", *arguments], WIDTH, HEIGHT, environment)
        self.grid = self.session.grid
        # Neovim takes calls before it has read its init file.
        self.until(lambda: self.eval("v:vim_did_enter"), 1)

    def lua(self, code, *arguments):
        return self.session.call("nvim_exec_lua", code, arguments)

    def command(self, command):
        self.session.call("nvim_command", command)

    def eval(self, expression):
        return self.session.call("nvim_eval", expression)

    def type(self, keys):
        """Neovim takes typed keys before it takes a call, so the keys have had their effect on return."""
        self.session.call("nvim_input", keys)
        self.eval("0")

    def lines(self):
        return self.eval("getline(1, '$')")

    def notices(self):
        return self.lua("return notices")

    def daemon_id(self):
        return self.lua("return require('limn.daemon').connection():process_id()")

    def settle(self):
        """Returns when limn has no more to say, and Neovim has drawn the rows that the plugin asked it to."""
        self.lua(SETTLE)
        self.lua("vim.wait(0); vim.api.nvim__redraw({ flush = true })")

    def until(self, look, expected):
        """Waits until `look` gives the expected value."""
        for _ in range(PATIENCE_SECONDS * 50):
            if look() == expected:
                return
            self.session.watch(0.02)
        raise AssertionError(f"expected {expected!r}, but got {look()!r} with this screen:\n{self.grid}")

    def cells(self, word):
        """For each place where a word is on the screen, its cells."""
        places = []
        for row in self.grid.rows:
            texts = [cell.text for cell in row]
            starts = [start for start in range(WIDTH) if texts[start : start + len(word)] == list(word)]
            places += [row[start : start + len(word)] for start in starts]
        return places

    def groups(self, word):
        """For each place where a word is on the screen, the group that colours it, or a list if there are several."""
        places = [[GROUP_BY_COLOUR.get(self.grid.foreground(cell)) for cell in cells] for cells in self.cells(word)]
        return [groups[0] if len(set(groups)) == 1 else groups for groups in places]

    def expect(self, word, *groups):
        self.until(lambda: self.groups(word), list(groups))

    def groups_in_first_frame(self, keys, word):
        """Types keys, and returns the groups of a word in the first frame that shows it."""
        frames = []
        self.session.on_frame = lambda: frames.append(self.groups(word))
        self.session.notify("nvim_input", keys)
        self.until(lambda: any(frames), True)
        self.session.on_frame = lambda: None
        return next(filter(None, frames))

    def picture(self):
        """The rows of the text area, with the name of a group wherever the colour changes."""
        rows = []
        for cells in self.grid.rows[:-2]:
            runs = itertools.groupby(cells, lambda cell: GROUP_BY_COLOUR.get(self.grid.foreground(cell), ""))
            rows.append("".join(f"<{group}>" + "".join(cell.text for cell in run) for group, run in runs).rstrip())
        return rows


class EditorTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="limn-neovim-")))

    def write(self, name, text):
        path = self.folder / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def start(self, *arguments, options=None, has_limn=True):
        """`options` is the Lua table for `setup`. Without it, the plugin is only in the runtime path."""
        folders = os.environ["PATH"].split(os.pathsep)
        folders = [folder for folder in folders if not Path(folder, "limn").exists()]
        path = os.pathsep.join([str(Path(LIMN).parent), *folders] if has_limn else folders)
        editor = Editor(self.folder, arguments, options, path)
        self.addCleanup(editor.session.close)
        self.addCleanup(self.check_for_errors, editor)
        return editor

    def open(self, name, text, options=None):
        """Starts Neovim on a new file, and waits until limn serves it and has settled."""
        editor = self.start(self.write(name, text), options=options)
        editor.until(lambda: editor.lua("return require('limn.buffers').document(vim.fn.bufnr()) ~= nil"), True)
        editor.settle()
        return editor

    def check_for_errors(self, editor):
        editor.type("<Esc>")
        self.assertNotRegex(editor.eval("execute('messages')"), r"(?i)lua|traceback|decoration provider")
