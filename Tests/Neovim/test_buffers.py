"""Which buffers limn serves, and what happens when they are named, reloaded, closed or given back."""

from editor import EditorTest
from neovim_ui.session import NeovimError

OPEN_URIS = """
local status = require("limn.buffers").document(vim.fn.bufnr()):ask("limn/status", {})
return vim.tbl_map(function(document) return document.uri end, status.documents)
"""


class BufferTests(EditorTest):
    def test_unnamed_buffers_are_separate_documents(self):
        editor = self.start()
        editor.type("iimport os<Esc>:set filetype=python<CR>:new<CR>itypedef int a;<Esc>:set filetype=c<CR>")
        editor.expect("import", "@keyword")
        editor.expect("typedef", "@keyword")

    def test_a_buffer_follows_its_name(self):
        editor = self.start()
        editor.type("iimport os<Esc>")
        editor.command(f"write {self.folder}/a.py")
        editor.expect("import", "@keyword")
        editor.command(f"saveas {self.folder}/b.py")
        editor.type("opass<Esc>")
        editor.expect("pass", "@keyword")
        self.assertEqual(editor.lua(OPEN_URIS), [(self.folder / "b.py").as_uri()])

    def test_a_buffer_follows_its_filetype(self):
        editor = self.open("a.py", "# note\n")
        editor.command("set filetype=markdown")
        editor.expect("note", "@markup")
        editor.command("set filetype=crontab")
        editor.expect("note", "Comment")
        editor.command("set filetype=sh")
        editor.expect("note", "@comment")

    def test_a_reloaded_buffer_is_coloured_again(self):
        editor = self.open("a.py", "word = 1\n")
        self.write("a.py", "# word\n\npass\n")
        editor.command("edit!")
        editor.expect("word", "@comment")
        self.write("a.py", "'a', 'word'\n")
        editor.command("checktime")
        editor.expect("word", "@string")
        self.assertEqual(editor.eval("&syntax"), "")

    def test_a_deleted_buffer_is_closed_and_can_come_back(self):
        editor = self.open("a.py", "import os\n")
        editor.command(f"edit {self.write('b.py', 'pass')} | bdelete 1")
        self.assertEqual(editor.lua(OPEN_URIS), [(self.folder / "b.py").as_uri()])
        editor.command("buffer 1 | bwipeout 2")
        editor.expect("import", "@keyword")
        self.assertEqual(editor.lua(OPEN_URIS), [(self.folder / "a.py").as_uri()])

    def test_a_buffer_with_every_feature_is_unloaded_and_loaded(self):
        features = "indent folds text_objects motions selection outline comments context rainbow"
        editor = self.open("a.lua", "function f(a)\nend\n", "{" + features.replace(" ", "=true,") + "=true}")
        for command in ("bunload", "bdelete", "bwipeout"):
            editor.command(f"enew | {command} {self.folder}/a.lua | edit {self.folder}/a.lua")
            editor.type("zRgg0faciasize<Esc>")
            editor.expect("size", "@variable.parameter")
            editor.type("u")

    def test_a_language_that_limn_lacks_keeps_vims_syntax(self):
        # limn would take the file for Python by its name, and it has another language named tf.
        for filetype, comment in (("crontab", "# note"), ("tf", "; note")):
            editor = self.start(self.write("a.py", comment), f"+set filetype={filetype}")
            editor.settle()
            editor.expect("note", "Comment")
            self.assertEqual(editor.eval("&syntax"), filetype)

    def test_limn_detects_a_language_that_neovim_lacks(self):
        editor = self.open("a.zep", "// note\n")
        self.assertEqual(editor.eval("&filetype"), "")
        editor.expect("note", "@comment")

    def test_the_option_languages_names_or_excludes_a_language(self):
        editor = self.start(self.write("a.py", "# note"), options="{ languages = { python = false, crontab = 'sh' } }")
        editor.expect("note", "Comment")
        editor.command("set filetype=crontab")
        editor.expect("note", "@comment")

    def test_a_buffer_past_max_bytes_keeps_vims_syntax(self):
        editor = self.start(self.write("a.py", "# note"), options="{ max_bytes = 5 }")
        editor.settle()
        editor.expect("note", "Comment")

    def test_vims_syntax_can_stay_on(self):
        editor = self.open("a.py", "# note", "{ vim_syntax = { 'python' } }")
        editor.expect("note", "@comment")
        self.assertEqual(editor.eval("synIDattr(synID(1, 3, 1), 'name')"), "pythonComment")

    def test_a_buffer_is_given_back_as_it_was(self):
        state = "[&syntax, &spelloptions, get(b:, 'ts_highlight')]"
        for name in ("a.py", "a.lua"):
            with self.subTest(name):
                editor = self.open(name, "return 1")
                plain = self.start("--cmd", "let loaded_limn = 1", self.folder / name)
                self.assertEqual(editor.eval(state), ["", "noplainbuffer", 0])
                editor.command("Limn disable")
                self.assertEqual(editor.eval(state), plain.eval(state))
                editor.until(editor.picture, plain.picture())
                editor.command("Limn enable")
                self.assertEqual(editor.eval(state), ["", "noplainbuffer", 0])
                editor.expect("return", "@keyword")

    def test_hover_text_and_help_keep_tree_sitter(self):
        editor = self.open("a.py", "pass")
        hover = editor.lua("return (vim.lsp.util.open_floating_preview({ '**bold**' }, 'markdown'))")
        editor.settle()
        self.assertTrue(editor.eval(f"getbufvar({hover}, 'ts_highlight')"))
        editor.command("help")
        self.assertTrue(editor.eval("b:ts_highlight"))

    def test_a_mistake_in_the_options_is_named(self):
        editor = self.start()
        for options, cause in {
            "{ indnet = true }": "no option 'indnet'",
            "{ command = 'limn' }": "'command' must be a list",
            "{ folds = 1 }": "'folds' must be true, false or a list of filetypes",
            "{ keys = { objects = {} } }": "no option 'keys.objects'",
        }.items():
            with self.assertRaisesRegex(NeovimError, cause):
                editor.lua(f"require('limn').setup({options})")
