"""After random edits, limn has the buffer's text, and the screen is that of a fresh open."""

import os
import random
import textwrap
import time
from pathlib import Path

from editor import PATIENCE_SECONDS, ROOT, EditorTest

EXAMPLES = ROOT / ".build/tools/pygments-examples"
# Past 16 kB, the tree of a broken text can depend on the edits that led to it.
TEXT_BYTES = 5000
ROUNDS = 12 * int(os.environ.get("LIMN_EFFORT", "1"))
# With `steady`, the colours of broken text depend on how it came about, so they could differ from a fresh open's.
OPTIONS = "{ settings = { steady = false }, rainbow = true }"

TYPED = [
    "x",
    " ",
    '"',
    "'",
    "(",
    ")",
    "{",
    "}",
    "/*",
    "*/",
    "#",
    "`",
    "é",
    "日本",
    "😀",
    "return ",
    "<CR>",
    "<BS>",
    "<C-w>",
]
MOVES = ["j", "5j", "3k", "w", "4b", "$", "0", "G", "gg", "50%", "<C-d>", "<C-u>", "3<C-e>", "zt", "zb"]
EDITS = [
    *("x", "dw", "dd", "3dd", "D", "J", "4gJ", "yyp", "yjP", "ddp", "xp", "u", "uu", "<C-r>", ".", ">j", "<lt>j", "~"),
    *("gUj", "ré", "r<CR>", "<C-a>", "vjd", "vjrx", "Vjp", "<C-v>jjld", "<C-v>jjI# <Esc>", "<C-v>jlyP", "gqj", "=j"),
    *(
        "Rab<BS>c<Esc>",
        "ccif<Esc>",
        "i<C-v><CR><Esc>",
        "i<C-v>000<Esc>",
        "o<C-t>a<C-d><Esc>",
        "dGu",
        "dgg",
        ":%s/e/\\r/gc<CR>ynyq",
        ":%s/e/EE/gc<CR>yy<C-e>a",
        "o<C-n><C-n><C-p><Esc>",
        "ggdGu",
    ),
]
COMMANDS = [
    *("%s/a/é/g", r"s/ /\r/g", r"s/\n//", r"%s/\n\n/\r/", "g/if/normal! A;", "g/else/d", "g/./normal! I ", "m0", "m$"),
    *("t.", ".,+5sort", ".,+3retab! 2", "call setline('.', 'y = 1')", "call append('$', ['a', 'b'])", "earlier 3"),
    *("%d | undo", ".,+2!tac", "read !echo 1", "lua vim.api.nvim_buf_set_lines(0, -2, -1, false, {})"),
    *("lua vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, { 'a', '' })", r'execute "normal! i\<C-r>\<C-r>=\"\\xc3\"\<CR>"'),
]

BOTH_TEXTS = """
local copy = require("limn.buffers").document(vim.fn.bufnr()):ask("limn/text", {}).text
return { copy, table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\\n") .. "\\n" }
"""
OPEN_AFRESH = """
local lines, filetype, top = ...
vim.cmd("enew | setlocal bufhidden=wipe buftype=nowrite")
vim.api.nvim_buf_set_lines(0, 0, -1, true, lines)
vim.bo.filetype = filetype
vim.fn.winrestview({ topline = top, lnum = top })
"""


def random_keys(chance):
    typed = "".join(chance.choices(TYPED, k=chance.randint(1, 4)))
    insertion = f"{chance.choice('iaoOA')}{typed}<Esc>"
    command = f":silent! {chance.choice(COMMANDS).replace('<', '<lt>')}<CR>"
    return chance.choice(MOVES) + chance.choice([insertion, chance.choice(EDITS), command])


class RandomEditTests(EditorTest):
    def test_python(self):
        self.check(Path(textwrap.__file__), "python")

    def test_c(self):
        self.check(EXAMPLES / "c/example.c", "c")

    def test_html_with_injections(self):
        self.check(EXAMPLES / "html/example.xhtml", "html")

    def test_a_textmate_language(self):
        self.check(EXAMPLES / "perl/perl_perl5db.pl", "perl")

    def test_a_buffer_that_is_emptied(self):
        editor = self.open("a.py", "a\nb\n")
        for keys in ("dG", "ox<Esc>", "u", "u", "ggdGiy<Esc>", "ddP", "ggdGu", ":%d | call setline(1, [1, 2])<CR>"):
            editor.type(keys)
            self.assertEqual(*editor.lua(BOTH_TEXTS), keys)

    def assert_same_screen(self, editor, fresh, history):
        """The last frames can still be on their way."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while editor.picture() != fresh.picture() and time.monotonic() < deadline:
            editor.session.watch(0.01)
            fresh.session.watch(0.01)
        self.assertEqual(editor.picture(), fresh.picture(), history)

    def check(self, source, filetype):
        chance = random.Random(filetype)
        editor = self.start(self.write("text", source.read_bytes()[:TEXT_BYTES]), options=OPTIONS)
        editor.command(f"set filetype={filetype} tabstop=4")
        fresh = self.start(options=OPTIONS)
        for _ in range(ROUNDS):
            history = [random_keys(chance) for _ in range(8)]
            for keys in history:
                # Keys that come together are sent to limn together. The others each have a frame.
                editor.session.call("nvim_input", keys + "<Esc>")
                if chance.random() < 0.7:
                    editor.eval("0")
            editor.settle()
            copy, text = editor.lua(BOTH_TEXTS)
            self.assertEqual(copy.encode(), text.replace("\r", " ").encode(errors="replace"), history)

            lines = text.split("\n")[:-1]
            fresh.lua(OPEN_AFRESH, lines, filetype, editor.eval("line('w0')"))
            fresh.command(f"setlocal tabstop={editor.eval('&tabstop')}")
            fresh.until(lambda: fresh.eval("&syntax"), "")
            fresh.settle()
            self.assert_same_screen(editor, fresh, history)
            self.assertEqual(editor.notices(), [])
            if len(lines) < 20:
                editor.command("edit!")
                editor.command(f"set filetype={filetype}")
