"""Colours on the screen, under typing, pasting, undoing and scrolling."""

from editor import HEIGHT, ROOT, EditorTest

AREA = "def area(width):\n    return width * 2  # twice\n"
MANY = "".join(f"def name{number}(size):\n    return size + {number}\n" for number in range(1000))

# A busy machine may miss the time that a frame waits, so tests of the first frame have it wait for as long as it takes.
PATIENT = "{ wait_milliseconds = 20000 }"

COUNT_ROWS_WITH_SPANS = """
local view = require("limn.buffers").document(...).view
local count = 0
for row = 0, vim.api.nvim_buf_line_count(...) do
  count = count + (view:spans(row, require("limn.layers").tokens) and 1 or 0)
end
return count
"""


class ColourTests(EditorTest):
    def test_colours_need_no_configuration(self):
        editor = self.start(self.write("a.py", AREA))
        editor.expect("width", "@variable.parameter", "@variable.parameter")
        editor.expect("return", "@keyword")
        editor.expect("# twice", "@comment")
        self.assertEqual(editor.eval("&syntax"), "")
        self.assertEqual(editor.notices(), [])

    def test_the_lines_in_the_readme_work(self):
        lines = (ROOT / "README.md").read_text().split("```lua\n")[1].split("```")[0]
        editor = self.start()
        editor.lua(lines)
        editor.command(f"edit {self.write('a.py', AREA)}")
        editor.expect("return", "@keyword")
        editor.until(lambda: "limn" in editor.eval("&indentexpr"), True)
        self.assertEqual(editor.notices(), [])

    def test_no_key_or_behaviour_changes_unless_asked(self):
        editor = self.open("a.py", AREA)
        plain = self.start("--cmd", "let loaded_limn = 1", self.folder / "a.py")
        state = "[&indentexpr, &indentkeys, &foldmethod, &foldexpr, &commentstring, winnr('$'), len(maplist())]"
        self.assertEqual(editor.eval(state), plain.eval(state))

    def test_a_key_is_coloured_in_its_own_frame(self):
        editor = self.open("a.py", AREA, PATIENT)
        editor.type("owhil")
        editor.settle()
        self.assertEqual(editor.groups_in_first_frame("e", "while"), ["@keyword"])
        self.assertNotIn("@keyword", editor.groups_in_first_frame("s", "whiles")[0])

    def test_a_paste_and_its_undo_are_coloured(self):
        editor = self.open("a.py", AREA, PATIENT)
        before = editor.picture()
        editor.type("G$")
        editor.session.call("nvim_paste", "\nimport os\nname = 'é日本'; raise Stop", False, -1)
        editor.expect("raise", "@keyword")
        editor.expect("import", "@keyword")
        editor.type("u")
        editor.until(editor.picture, before)
        self.assertEqual(editor.groups_in_first_frame("<C-r>", "raise"), ["@keyword"])

    def test_an_edit_recolours_other_rows(self):
        editor = self.open("a.c", "int a;\nint b;\nreturn; */\n")
        editor.type("i/*<Esc>")
        editor.expect("return", "@comment")
        editor.type("0x")
        editor.expect("return", "@keyword")

    def test_the_tree_recolours_other_rows(self):
        editor = self.open("a.py", "def area(widt):\n    pass\n    return width\n")
        editor.expect("width", "@variable")
        editor.type("f)ih")
        editor.expect("width", "@variable.parameter", "@variable.parameter")

    def test_a_push_recolours_a_row_that_is_partly_visible(self):
        editor = self.open("a.py", "\n" * (HEIGHT - 3) + "last = [" + "1, " * 50 + "]\n")
        editor.expect("last", "@variable")
        editor.lua("""
          local document = require("limn.buffers").document(1)
          local token = { name = "string", range = require("limn.text").rows(vim.fn.line("$") - 1, 99) }
          document:ask("limn/supplyTokens", { layer = "test", tokens = { token } })
        """)
        editor.expect("last", "@string")

    def test_rows_are_coloured_in_the_frame_that_scrolls_to_them(self):
        editor = self.open("a.py", MANY, PATIENT)
        self.assertEqual(editor.groups_in_first_frame("G", "name999"), ["@function"])
        self.assertEqual(editor.groups_in_first_frame("1001G", "name500"), ["@function"])
        self.assertEqual(editor.groups_in_first_frame("20<C-e>", "name514"), ["@function"])

    def test_only_the_rows_on_the_screen_are_kept(self):
        editor = self.open("a.py", MANY)
        for keys in ("<C-f>", "<C-f>", "G", "50%"):
            editor.type(keys)
            editor.settle()
            self.assertIn(editor.lua(COUNT_ROWS_WITH_SPANS, 1), range(HEIGHT - 2, HEIGHT + 1))
        editor.type("gg2jzf1990j")
        editor.expect("name999", "@function")
        self.assertLessEqual(editor.lua(COUNT_ROWS_WITH_SPANS, 1), HEIGHT)
        editor.command("enew")
        editor.until(lambda: editor.lua(COUNT_ROWS_WITH_SPANS, 1), 0)
        self.assertEqual(editor.lua("return vim.api.nvim_buf_get_extmarks(1, -1, 0, -1, {})"), [])

    def test_each_window_has_its_colours(self):
        editor = self.open("a.py", MANY)
        editor.command(f"vsplit | $ | split {self.write('b.c', 'typedef int count;')}")
        editor.expect("name0", "@function")
        editor.expect("name999", "@function")
        editor.expect("typedef", "@keyword")
        editor.command("wincmd l | 1s/def/# def/")
        editor.expect("name0", "@comment")
        editor.command("tabedit % | 1000")
        editor.expect("name500", "@function")
        editor.command("$-1s/def/# def/ | tabprevious")
        editor.expect("name999", "@comment")

    def test_the_preview_of_a_substitution_is_coloured_and_taken_back(self):
        editor = self.open("a.py", AREA)
        before = editor.picture()
        editor.session.call("nvim_input", ":2s/return/#")
        editor.expect("width * 2", "@comment")
        editor.type("<Esc>")
        editor.until(editor.picture, before)

    def test_columns_past_synmaxcol_are_plain(self):
        editor = self.open("a.py", "pass; " * 10 + "\npass\n")
        editor.command("set synmaxcol=12")
        editor.expect("pass", *["@keyword"] * 2, *[None] * 8, "@keyword")
        editor.command("set synmaxcol=0")
        editor.expect("pass", *["@keyword"] * 11)

    def test_files_as_people_save_them(self):
        text = "import os\nname = 'é'; pass\n"
        for name, data in {
            "crlf.py": text.replace("\n", "\r\n").encode(),
            "mark.py": text.encode("utf-8-sig"),
            "latin.py": text.encode("latin-1"),
            "wide.py": text.encode("utf-16"),
            "unended.py": text.strip().encode(),
            "lone return.py": text.replace("é", "\r\0").encode(),
            "c++ é%20#.py": text.encode(),
        }.items():
            with self.subTest(name):
                editor = self.open(name, data)
                editor.expect("import", "@keyword")
                editor.expect("pass", "@keyword")

    def test_a_language_server_paints_over_limn(self):
        editor = self.open("a.py", AREA)
        editor.lua("""
          local results = {
            initialize = { capabilities = {
              semanticTokensProvider = { full = true, legend = { tokenTypes = { "class" }, tokenModifiers = {} } },
            } },
            ["textDocument/semanticTokens/full"] = { data = { 0, 4, 4, 0, 0 } },
          }
          local function request(method, _, callback)
            vim.schedule(function() callback(nil, results[method], 1) end)
            return true, 1
          end
          vim.lsp.start({ name = "other", cmd = function()
            local function ignore() end
            return { request = request, notify = ignore, is_closing = ignore, terminate = ignore }
          end })
        """)
        editor.expect("area", "@lsp.type.class")
        editor.expect("return", "@keyword")
        self.assertEqual(editor.lua("return #vim.lsp.get_clients()"), 1)
