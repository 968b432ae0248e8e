"""Folds, text objects, motions, the growing selection and the outline."""

from editor import EditorTest

SHAPES = """\
class Shape:
    def area(self, width, height):
        size = width * height
        return size

    def name(self):
        return "é"


def main():
    pass
"""


class FoldTests(EditorTest):
    LEVELS = "map(range(1, line('$')), 'foldlevel(v:val)')"

    def test_folds_follow_edits_and_stay_as_they_were(self):
        editor = self.open("a.py", SHAPES, "{ folds = true }")
        editor.until(lambda: editor.eval(self.LEVELS), [1, 2, 2, 2, 1, 2, 2, 0, 0, 1, 1])
        editor.type("zR2Gzc")
        editor.expect("size")
        editor.type("Goif a:<CR>pass<Esc>")
        editor.type(":12s/^ */    /<CR>:13s/^ */        /<CR>")
        editor.until(lambda: editor.eval(self.LEVELS), [1, 2, 2, 2, 1, 2, 2, 0, 0, 1, 1, 2, 2])
        self.assertEqual(editor.eval("[foldclosed(3), foldclosed(7), foldclosed(13)]"), [2, -1, -1])
        editor.type("2Gdd")
        editor.until(lambda: editor.eval(self.LEVELS), [1, 1, 2, 2, 0, 0, 1, 1, 2, 2])

    def test_folds_follow_a_reload(self):
        editor = self.open("a.py", SHAPES, "{ folds = true }")
        self.write("a.py", "a = 1\ndef f():\n    pass\n")
        editor.command("checktime")
        editor.until(lambda: editor.eval(self.LEVELS), [0, 1, 1])

    def test_a_modeline_keeps_its_method(self):
        editor = self.start(
            "--cmd", "set modeline", self.write("a.py", "# vim: fdm=marker"), options="{ folds = true }"
        )
        editor.expect("vim", "@comment")
        self.assertEqual(editor.eval("&foldmethod"), "marker")


class TextObjectTests(EditorTest):
    OPTIONS = "{ text_objects = true, motions = true, selection = true }"

    def assert_yanks(self, editor, cases):
        for keys, expected in cases.items():
            editor.type(f":let @0 = ''<CR>{keys}<Esc>")
            self.assertEqual(editor.eval("@0"), expected, keys)

    def test_objects_in_python(self):
        lines = SHAPES.splitlines(True)
        cases = {
            "3Gyaf": "".join(lines[1:4]),
            "2G0yaf": "".join(lines[1:4]),
            "2Gyif": "".join(lines[2:4]),
            "7Gvify": lines[6],
            "3Gyac": "".join(lines[:7]),
            "1Gyic": "".join(lines[1:7]),
            "2G0fwyia": "width",
            "2G0fwyaa": "width, ",
            "2G0yia": "self",
            "9Gyaf": "",
        }
        self.assert_yanks(self.open("a.py", SHAPES, self.OPTIONS), cases)

    def test_a_body_leaves_out_its_braces_and_objects_nest(self):
        editor = self.open("a.js", "function a() {\n  b(() => { é });\n}\n// one\n// two\n", self.OPTIONS)
        cases = {
            "1Gyif": "  b(() => { é });\n",
            "2G0féyif": "é",
            "2G0féyaf": "() => { é }",
            "2G0féy2af": "function a() {\n  b(() => { é });\n}\n",
            "2G0févafafy": "function a() {\n  b(() => { é });\n}\n",
            "Gya/": "// one\n// two\n",
            ":set selection=exclusive<CR>2G0féyaf": "() => { é }",
        }
        self.assert_yanks(editor, cases)

    def test_an_operator_is_repeated_or_cancelled(self):
        editor = self.open("a.py", "f(one, two)\ng(three)\nx = 1\n", self.OPTIONS)
        editor.type("fociaz<Esc>j0ft.")
        editor.type("G0cia")
        self.assertEqual(editor.eval("mode()"), "n")
        self.assertEqual(editor.lines(), ["f(z, two)", "g(z)", "x = 1"])

    def test_motions(self):
        editor = self.open("a.py", SHAPES, self.OPTIONS)
        for keys, place in (
            ("]f", [2, 5]),
            ("2]f", [10, 1]),
            ("]f", [10, 1]),
            ("[f", [6, 5]),
            ("[k", [1, 1]),
            ("``", [6, 5]),
        ):
            editor.type(keys)
            self.assertEqual(editor.eval("getpos('.')[1:2]"), place, keys)
        self.assert_yanks(editor, {"2G0fsy],": "self, ", "2G0fhv[,y": "width"})

    def test_a_selection_grows_and_shrinks(self):
        cases = {
            "3G$vany": "height",
            "3G$vanany": "width * height",
            "3G$v3any": "size = width * height",
            "3G$v3aniny": "width * height",
            "3G$v4an9iny": "height",
            "3G$y2an": "width * height",
            "3G$v99any": SHAPES.strip(),
        }
        self.assert_yanks(self.open("a.py", SHAPES, self.OPTIONS), cases)

    def test_keys_can_be_changed_and_are_given_back(self):
        keys = "{ text_objects = { af = false, am = 'function.around' } }"
        editor = self.open("a.md", "# One\n", f"{{ text_objects = true, outline = true, keys = {keys} }}")
        descriptions = (
            "map([['af', 'o'], ['am', 'o'], ['gO', 'n']], {_, key -> get(maparg(key[0], key[1], 0, 1), 'desc', '')})"
        )
        self.assertEqual(editor.eval(descriptions), ["", "limn: select function.around", "limn: show the outline"])
        editor.lua("require('limn').setup()")
        self.assertEqual(editor.eval(descriptions), ["", "", "Show an Outline of the current buffer"])


class OutlineTests(EditorTest):
    def test_the_outline_is_nested_and_leads_to_its_symbols(self):
        editor = self.open("a.py", SHAPES, "{ outline = true }")
        editor.type("7GgO")
        self.assertEqual(editor.lines(), ["Shape (class)", "  area (method)", "  name (method)", "main (function)"])
        editor.type("k<CR>")
        self.assertEqual(editor.eval("[&filetype, line('.'), col('.')]"), ["python", 2, 9])
