"""Sticky context, rainbow brackets, comments, spelling, the inspector and the health check."""

import shutil

from editor import ROOT, EditorTest

BODY = "".join(f"        step({number})\n" for number in range(60))
LONG = f"class Shape:\n    def area(self):\n{BODY}\n    def name(self):\n{BODY}\n\n" + "done = 1\n" * 40
FENCED = "Text\n\n```python\nx = 1\n```\n"


class ContextTests(EditorTest):
    def expect_top(self, editor, *lines):
        editor.until(lambda: str(editor.grid).split("\n")[: len(lines)], list(lines))

    def test_headers_stay_at_the_top_in_their_colours(self):
        editor = self.open("a.py", LONG, "{ context = true }")
        editor.type("20Gzt10j")
        self.expect_top(editor, "class Shape:", "    def area(self):", "        step(19)")
        editor.expect("area", "@function")
        editor.command("2s/area/size/ | 90 | normal! zt10j")
        self.expect_top(editor, "class Shape:", "    def name(self):", "        step(27)")
        editor.command("set number")
        self.expect_top(editor, "  1 class Shape:", " 64     def name(self):", " 92         step(27)")
        editor.command("set nonumber signcolumn=yes")
        self.expect_top(editor, "  class Shape:", "      def name(self):", "          step(27)")
        editor.type("G")
        editor.expect("Shape")

    def test_the_context_never_covers_the_cursor(self):
        editor = self.open("a.py", LONG, "{ context = true }")
        editor.type("20Gztj")
        self.expect_top(editor, "class Shape:", "        step(18)")
        editor.type("k")
        self.expect_top(editor, "        step(17)")

    def test_each_window_has_its_own_and_takes_it_along(self):
        editor = self.open("a.py", LONG, "{ context = true }")
        editor.type("40Gzz<C-w>v100Gzz")
        editor.expect("Shape", "@type", "@type")
        editor.expect("area", "@function")
        editor.expect("name", "@function")
        editor.command("quit")
        editor.expect("name")
        editor.command("enew")
        editor.until(lambda: len(editor.session.call("nvim_list_wins")), 1)


class RainbowTests(EditorTest):
    def test_brackets_have_the_colour_of_their_depth(self):
        editor = self.open("a.py", "a = (\n    [{}], '<('\n)\n", "{ rainbow = true, wait_milliseconds = 20000 }")
        editor.expect("[{}]", ["LimnBracket2", "LimnBracket3", "LimnBracket3", "LimnBracket2"])
        editor.expect("<(", "@string")
        self.assertEqual(editor.groups_in_first_frame("jI[]<Esc>", "[]"), ["LimnBracket2"])
        editor.type("gg$x")
        editor.expect("{}", "LimnBracket2")

    def test_the_default_colours_follow_the_background(self):
        editor = self.open("a.py", "[[[[0]]]]\n", "{ rainbow = true }")

        def brightness():
            colour = editor.grid.foreground(editor.cells("[0")[0][0])
            return "bright" if sum(colour.to_bytes(3)) > 3 * 128 else "dim"

        for command, expected in (("set bg=light", "dim"), ("set bg=dark", "bright"), ("colorscheme morning", "dim")):
            editor.command(command)
            editor.until(brightness, expected)


class CommentTests(EditorTest):
    def test_a_fence_is_commented_in_its_own_language(self):
        editor = self.open("a.md", FENCED, "{ comments = true }")
        editor.type("4Ggccgg.")
        self.assertEqual(editor.lines(), ["<!-- Text -->", "", "```python", "# x = 1", "```"])
        editor.type("gcl4GVgc")
        self.assertEqual(editor.lines(), FENCED.splitlines())

    def test_commentstring_follows_the_cursor(self):
        editor = self.open("a.jsx", "const a = (\n  <p>\n    text\n  </p>\n);\n", "{ comments = true }")
        editor.command("setlocal commentstring=/*%s*/")
        editor.type("3G")
        editor.until(lambda: editor.eval("&commentstring"), "{/* %s */}")
        editor.type("gg")
        editor.until(lambda: editor.eval("&commentstring"), "/*%s*/")
        self.assertEqual(editor.lua("return require('limn').commentstring()"), "// %s")


class SpellingTests(EditorTest):
    def flagged(self, editor, word):
        return [all(editor.grid.styles[cell.style].get("undercurl") for cell in cells) for cells in editor.cells(word)]

    def test_only_prose_is_checked(self):
        editor = self.open("a.py", "wrnog = 'wrnog'  # A wrnog word\n")
        editor.command("set spell")
        editor.until(lambda: self.flagged(editor, "wrnog"), [False, False, True])
        editor.type("O# Is wrnog<Esc>")
        editor.until(lambda: self.flagged(editor, "wrnog"), [True, False, False, True])

    def test_the_next_mistake_is_found_off_the_screen(self):
        editor = self.open("a.py", "wrnog = 1\n" * 600 + "wrnog = 1  # A wrnog word\n")
        editor.type(":set spell<CR>]s")
        self.assertEqual(editor.eval("getpos('.')[1:2]"), [601, 16])


class DiagnosisTests(EditorTest):
    def test_the_inspector_names_the_token_its_group_and_its_nodes(self):
        editor = self.open("a.md", FENCED)
        editor.type("4G$")
        report = editor.eval("execute('Limn inspect')")
        for part in ("number, from the layer syntax", "@number.markdown, drawn as @number", "assignment > integer"):
            self.assertIn(part, report)

    def test_a_wrong_action_is_named(self):
        editor = self.start()
        editor.command("Limn colour | Limn inspect")
        self.assertRegex("\n".join(editor.notices()), r"no action 'colour'.*inspect.*\n.*not served")

    def test_the_help_has_its_tags_and_names_every_option(self):
        editor = self.start()
        shutil.copytree(ROOT / "editors/neovim/doc", self.folder / "doc")
        editor.command(f"helptags {self.folder}/doc")
        self.assertEqual((self.folder / "doc/tags").read_text(), (ROOT / "editors/neovim/doc/tags").read_text())
        for option in editor.lua("return vim.tbl_keys(require('limn.config').options)"):
            editor.command(f"help limn-{option}")
            self.assertIn(f"*limn-{option}*", editor.eval("getline('.')"))

    def health(self, editor):
        editor.command("checkhealth limn")
        return "\n".join(editor.lines())

    def test_the_health_check_lists_the_buffers(self):
        editor = self.open("a.py", "pass")
        editor.command(f"split {self.write('b', '')} | set filetype=crontab")
        report = self.health(editor)
        self.assertRegex(report, r"OK .*a\.py is python: lexer current, syntax current")
        self.assertIn("no language for the filetype 'crontab'", report)
        self.assertNotIn("ERROR", report)

    def test_the_health_check_misses_limn(self):
        self.assertRegex(self.health(self.start(has_limn=False)), "ERROR There is no program 'limn'")
