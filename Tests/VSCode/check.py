"""Opens the same files in VS Code without the extension and with it, and compares their colours in a browser."""

import argparse
import os
import shutil
import signal
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from window import CodeServer, Window, eventually

FILES = {
    "a.py": r'''import re
# region Shapes
WORD = re.compile(r"^(\w+|[a-z]*)$")
# endregion

class Box:
    def scale(self, size, unit=None):
        """Grows the box."""
        if size is None or True:
            print("%d\n" % len(unit))
        self.side = measure(size)
        return Box(self, size)
''',
    "b.js": r"""const digits = /^(\d+|[a-f]*)$/g;
/** @param {number} size */
function scale(size) {
  if (size === null) return true;
  return [this, size, "a\n", Shape];
}
""",
    "c.zig": r"""const std = @import("std");
// A language that VS Code lacks.
pub fn scale(size: u32) ?u32 {
    if (size == 42) return null;
    print("a\n", .{true});
}
""",
    "d.md": """# Notes

Plain, **bold** and `code`.

```zig
if (size == 42) return null;
```
""",
    "e.rb": "def scale(size)\n  neighbour = size\nend\n",
    "f.lua": "function scale(size)\n  neighbour = size\nend\n",
}
# Each theme's name, with the class that it gives the window.
THEMES = {"Dark Modern": "vs-dark", "Light Modern": "vs"}

# Places in a.py whose colours VS Code has by itself. Other files are compared with them.
PLAIN, CONTROL, LITERAL, ESCAPE = "import ‸re", "if size", "None", r"\n"
PARAMETER, FUNCTION, TYPE, STRING, COMMENT = "self, ‸size, unit", "scale", "Box", '%d\\n‸"', "Shapes"

# The places that a token of LSP's standard types would spoil, each with a place whose colour it would take.
DISTINCT = {
    "a.py": [
        (r"\n", "^(‸\\w"), ("None", PARAMETER), ("‸self.side", PARAMETER), ("def", CONTROL), ("True", CONTROL),
        ("^‸(", "^(‸\\w"), ("\\w‸+", "^(‸\\w"), ("%d", STRING),
    ],
    "b.js": [
        (r"\n", "^(‸\\d"), ("null", "size"), ("this", "size"), ("const", "if"), ("true", "if"), ("\\d‸+", "^(‸\\d"),
        ("^‸(", "^(‸\\d"), ("@param", "/**"),
    ],
}  # fmt: skip
# The places that limn colours, each with the place in a.py whose colour it must get.
ADDED = {
    "a.py": {"if ‸size": PARAMETER, "measure": FUNCTION, "return ‸Box": TYPE},
    "b.js": {"Shape": TYPE},
    "c.zig": {"if": CONTROL, "const": "def", "null": LITERAL, "true": LITERAL, r"\n": ESCAPE, "lacks": COMMENT},
    "d.md": {"if": CONTROL, "null": LITERAL},
    "e.rb": {"= ‸size": PARAMETER},
}


def report(what):
    print(f"ok      {what}", flush=True)


def choose_theme(server, window, theme):
    server.configure({"workbench.colorTheme": theme})
    window.page.wait_for_selector(f".monaco-workbench.{THEMES[theme]}")


def warm_up(window):
    """Waits until each grammar has run once.

    On a busy machine, VS Code gives up on the lines that first need a grammar's patterns. It colours them again when
    the theme changes, so each round starts in the light theme and changes to the dark one.
    """
    for name in ("a.py", "b.js", "d.md", "e.rb", "f.lua"):
        window.wait_for(name, lambda now: len(set(now.colours) - {""}) > 1, "has no colours")
    window.steady_colours(FILES)


def read_own_colours(window):
    """Returns the colours of each file without limn. They come in several steps, so this waits for the last."""
    signs = {
        "a.py": [(CONTROL, PLAIN), ("Grows", PLAIN), ("scale‸(", PLAIN), ("return Box", PLAIN), *DISTINCT["a.py"]],
        "b.js": DISTINCT["b.js"],
        "d.md": [("Notes", "Plain"), ("bold", "Plain")],
        "e.rb": [("neighbour", "= ‸size"), ("end", "scale")],
        "f.lua": [("neighbour", "= ‸size"), ("end", "scale")],
    }
    for name, pairs in signs.items():
        window.wait_for(name, lambda now, pairs=pairs: all(now.of(a) != now.of(b) for a, b in pairs), "lacks colours")
    return window.steady_colours(FILES)


def check_colours(window, before):
    python = before["a.py"]
    for name, places in ADDED.items():
        wanted = {place: python.of(model) for place, model in places.items()}
        window.wait_for(name, lambda c, w=wanted: all(c.of(place) == w[place] for place in w), f"lacks {wanted}")
        assert any(before[name].of(place) != wanted[place] for place in wanted), f"{name} gains nothing"

    after = window.steady_colours(FILES)
    for name, pairs in DISTINCT.items():
        for place, other in pairs:
            assert after[name].of(place) == before[name].of(place) is not None, f"{name}: {place} has changed"
            assert after[name].of(place) != after[name].of(other), f"{name}: {place} looks like {other}"

    # Only plain text and plain variables may change.
    for name in ("a.py", "b.js", "d.md"):
        text = after[name].text
        for index, (old, new) in enumerate(zip(before[name].colours, after[name].colours, strict=True)):
            may_change = old in (python.of(PLAIN), python.of(PARAMETER))
            assert old == new or may_change, f"{name}: {text[index : index + 20]!r} went from {old} to {new}"


def check_giving_way(window, before):
    window.wait_for("f.lua", lambda now: now.colours == before["f.lua"].colours, "limn does not give way")
    window.wait_for("e.rb", lambda now: now.of("neighbour") != before["e.rb"].of("neighbour"), "limn gives way")


def check_occurrences(window):
    window.click_line("a.py", "self.side")
    marks = window.editor("a.py").locator(".wordHighlightText")
    count = FILES["a.py"].count("self")
    eventually(lambda: marks.count() == count, lambda: f"{marks.count()} of {count} occurrences are marked")


def check_region_fold(window):
    window.click_line("a.py", "Shapes")
    window.page.keyboard.press("Control+Shift+BracketLeft")
    window.wait_for("a.py", lambda now: "WORD" not in now.text and "class Box" in now.text, "the region is not folded")
    window.page.keyboard.press("Control+Shift+BracketRight")
    window.wait_for("a.py", lambda now: "WORD" in now.text, "the region is not unfolded")


def check_typing(window, python, line):
    """Puts a line before the last of a.py. The line uses the parameter `unit`, and ends in the plain `re`."""
    window.click_line("a.py", "return")
    window.page.keyboard.insert_text(line)
    window.page.keyboard.press("Enter")
    place = line.replace("unit", "‸unit")
    wanted = {
        place: python.of(PARAMETER),
        line[:-2] + "‸" + line[-2:]: python.of(PLAIN),
        "return ‸Box": python.of(TYPE),
    }
    window.wait_for("a.py", lambda now: all(now.of(at) == wanted[at] for at in wanted), f"lacks {wanted}")


def check_killed_daemon(server, window, python):
    daemons = server.daemons()
    assert daemons, "limn is not running"
    for daemon in daemons:
        os.kill(daemon, signal.SIGKILL)
    check_typing(window, python, "again = unit + re")


def check_plain_text(window, before):
    window.click_line("b.js", "digits")
    window.run_command("Change Language Mode")
    window.choose("Plain Text")
    plain = before["a.py"].of(PLAIN)
    window.wait_for("b.js", lambda now: now.of("if") == now.of("Shape") == plain, "is not plain")
    # limn answers in order, so any colours for b.js would come before these.
    check_typing(window, before["a.py"], "later = unit + re")
    assert window.colours("b.js").of("if") == plain, "limn colours a file that the user has made plain"


def check_missing_daemon(server, window, before):
    server.configure({"limn.path": str(server.home / "missing")})
    window.page.locator(".notification-list-item", has_text="missing could not be started").wait_for()
    window.wait_for("c.zig", lambda now: now.colours == before["c.zig"].colours, "keeps its colours")


def check(server, window, vsix):
    before = {}
    warm_up(window)
    for theme in THEMES:
        choose_theme(server, window, theme)
        before[theme] = read_own_colours(window)
        window.photograph(f"{theme} without limn")
    check_occurrences(window)
    check_region_fold(window)
    report("VS Code's own colours, occurrences and folds")

    server.install(vsix)
    window.page.reload()
    warm_up(window)
    for theme in THEMES:
        choose_theme(server, window, theme)
        check_colours(window, before[theme])
        check_giving_way(window, before[theme])
        window.photograph(f"{theme} with limn")
        report(f"limn only adds colours, and gives way unless it is preferred, in {theme}")
    check_occurrences(window)
    check_region_fold(window)
    report("occurrences and region folds stay")
    light = before["Light Modern"]
    check_typing(window, light["a.py"], "fox = '🦊é', unit + re")
    report("colours follow typing")
    check_killed_daemon(server, window, light["a.py"])
    report("a killed limn is replaced")
    check_plain_text(window, light)
    report("a file that the user makes plain stays plain")
    check_missing_daemon(server, window, light)
    report("a missing limn gets a message")


def main():
    parser = argparse.ArgumentParser(prog="check_vscode", description=__doc__)
    parser.add_argument("vsix", type=Path, help="the extension, as scripts/package makes it")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="saves pictures of the window there")
    arguments = parser.parse_args()
    if not arguments.vsix.is_file():
        parser.error(f"there is no file {arguments.vsix}")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        # The browser can reach this machine alone.
        options = ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        server = CodeServer(os.environ["CODE_SERVER"], Path(home))
        for name, text in FILES.items():
            (server.workspace / name).write_text(text)
        with server.running() as address:
            window = Window(browser, address, arguments.screenshots)
            try:
                check(server, window, arguments.vsix.resolve())
            finally:
                window.photograph("last")


if __name__ == "__main__":
    main()
