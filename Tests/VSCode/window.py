"""Runs code-server on this machine, and reads its window in Chromium."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import quote

PATIENCE_SECONDS = 60
# Colours count as steady when they have not changed for this long.
STEADY_SECONDS = 0.7

SETTINGS = {
    "workbench.colorTheme": "Light Modern",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "editor.selectionHighlight": False,
    "files.autoSave": "off",
    # TypeScript's full server would give semantic colours to JavaScript, and fetch types.
    "typescript.tsserver.useSyntaxServer": "always",
    "typescript.disableAutomaticTypeAcquisition": True,
    "limn.preferredLanguages": ["ruby"],
}

# Returns the pieces of text in a file's editor, from top to bottom, each with its colour.
READ_PIECES = """name => [...document.querySelectorAll(`.monaco-editor[data-uri$="/${name}"] .view-line`)]
  .sort((a, b) => a.offsetTop - b.offsetTop)
  .flatMap(line => [...line.querySelectorAll("span span")]
    .map(span => [span.textContent, getComputedStyle(span).color]).concat([["\\n", ""]]))"""


def eventually(condition, describe):
    """Returns the condition's first true value. `describe` says what went wrong if there is none."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)
    return value


class Colours:
    """The text of an editor, with the colour of each character."""

    def __init__(self, pieces):
        self.text = "".join(text for text, _ in pieces).replace("\xa0", " ")
        self.colours = [colour for text, colour in pieces for _ in text]

    def of(self, place):
        """The colour after the `‸` in a piece of the text, or else at its start. None if the piece is not on screen."""
        start = self.text.find(place.replace("‸", ""))
        return None if start < 0 else self.colours[start + max(place.find("‸"), 0)]


class CodeServer:
    """A VS Code that keeps all of its files in one folder."""

    def __init__(self, program, home):
        self.home = home
        self.workspace = home / "workspace"
        self.workspace.mkdir()
        self.command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
        # code-server runs the first `node` in PATH, and extensions fail on any but its own.
        path = f"{Path(program).parent}:{os.environ['PATH']}"
        self.environment = {"PATH": path, "HOME": home, "TMPDIR": home, "EXTENSIONS_GALLERY": "{}"}
        self.process = None
        shutil.copytree(Path(__file__).with_name("neighbour"), home / "extensions" / "test.neighbour-1.0.0")
        (home / "data" / "User").mkdir(parents=True)
        (home / "data" / "User" / "settings.json").write_text(json.dumps(SETTINGS))

    def configure(self, settings):
        """Has the neighbour change settings, because this code-server does not notice a change to settings.json."""
        draft = self.home / "draft.json"
        draft.write_text(json.dumps(settings))
        path = draft.rename(self.home / "new-settings.json")
        eventually(lambda: not path.exists(), lambda: "the extension `neighbour` is not running")

    def install(self, vsix):
        subprocess.run([*self.command, "--install-extension", vsix], env=self.environment, check=True, timeout=120)

    @contextlib.contextmanager
    def running(self):
        """Yields the address of the workspace."""
        log = self.home / "log"
        options = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check"
        command = [*self.command, *options.split(), "--disable-workspace-trust"]
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=output, stderr=output, start_new_session=True
            )
        try:
            address = eventually(lambda: re.search(r"http://127\.0\.0\.1:\d+/", log.read_text()), log.read_text)
            yield f"{address[0]}?folder={quote(str(self.workspace))}"
        finally:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def daemons(self):
        """The process ids of the `limn serve` that this VS Code has started."""
        found = subprocess.run(["pgrep", "-s", str(self.process.pid), "-f", "bin/limn serve"], capture_output=True)
        return [int(number) for number in found.stdout.split()]


class Window:
    def __init__(self, browser, address, picture_folder):
        self.picture_folder = picture_folder
        self.page = browser.new_page(viewport={"width": 2700, "height": 440})
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.goto(address)

    def colours(self, name):
        return Colours(self.page.evaluate(READ_PIECES, name))

    def wait_for(self, name, condition, what):
        """Returns a file's colours, once they meet a condition."""

        def colours_if_met():
            colours = self.colours(name)
            return condition(colours) and colours

        return eventually(colours_if_met, lambda: f"{name}: {what}\n{self.page.evaluate(READ_PIECES, name)}")

    def steady_colours(self, names):
        def colours_if_steady():
            earlier = [self.colours(name).colours for name in names]
            time.sleep(STEADY_SECONDS)
            now = {name: self.colours(name) for name in names}
            return [colours.colours for colours in now.values()] == earlier and now

        return eventually(colours_if_steady, lambda: "the colours keep changing")

    def photograph(self, name):
        if self.picture_folder:
            self.page.screenshot(path=self.picture_folder / f"{name}.png")

    def editor(self, name):
        return self.page.locator(f'.monaco-editor[data-uri$="/{name}"]')

    def click_line(self, name, text):
        """Puts the cursor at the start of the first line that has a word."""
        self.editor(name).locator(".view-line", has_text=text).first.click()
        self.page.keyboard.press("End")
        self.page.keyboard.press("Home")

    def run_command(self, title):
        self.page.keyboard.press("F1")
        self.choose(title)

    def choose(self, title):
        """Picks from the list that is opening. The list before it may still be there, with its text."""
        field = self.page.locator(".quick-input-box input")
        eventually(lambda: field.is_visible() and field.input_value() in ("", ">"), lambda: "no list is open")
        field.press_sequentially(title)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=title).first.click()
