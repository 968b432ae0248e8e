"""Compares the languages that limn and Linguist detect in a folder's files. `check_detection` runs this."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

REQUIRED_PERCENT = 97
PLAIN = "plaintext"
# One Ruby process takes all files, since the command `github-linguist` would start Ruby again for each.
LINGUIST = """
$stdin.read.split("\\0").each do |path|
  blob = Linguist::FileBlob.new(path)
  is_text = !(blob.likely_binary? || blob.binary? || blob.empty?)
  puts JSON.generate([path, blob.language&.name || "Text"]) if is_text
end
"""


def run_on_paths(command: list[str], paths: list[str], check: bool) -> list[bytes]:
    listing = "\0".join(paths).encode()
    return subprocess.run(command, input=listing, stdout=subprocess.PIPE, check=check).stdout.splitlines()


def linguist_titles(paths: list[str]) -> dict[str, str]:
    """Binary and empty files are left out, since Linguist does not look at them."""
    return dict(map(json.loads, run_on_paths(["ruby", "-rjson", "-rlinguist", "-e", LINGUIST], paths, check=True)))


class Limn:
    def __init__(self, binary: Path) -> None:
        options = ["--no-config", "--format", "json", "--layers", "lexer", "--lines", "1:1"]
        self._highlight = [str(binary), "highlight", *options]
        index = binary.resolve().parent.parent / "lib/limn/grammars/textmate/linguist/index"
        rows = [line.split("\t") for line in index.read_text().splitlines()]
        self.names_by_title = {row[1]: row[2] for row in rows if row[0] == "title"}

    def detect(self, paths: list[str]) -> dict[str, str]:
        """A file that limn refuses has no answer, and so counts against it."""
        answers = map(json.loads, run_on_paths([*self._highlight, "--files-from", "-"], paths, check=False))
        return {answer["path"]: answer["language"] for answer in answers}

    def language_named(self, name: str) -> str | None:
        result = subprocess.run([*self._highlight, f"--language={name}"], input=b"\n", capture_output=True)
        return json.loads(result.stdout)["language"] if result.returncode == 0 else None


def main() -> None:
    limn = Limn(Path(sys.argv[1]))
    folder = Path(sys.argv[2])
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]
    titles = linguist_titles([str(path) for path in files if path.name != ".installed"])
    if not titles:
        sys.exit(f"limn: {folder} has no text files")
    detected = limn.detect(list(titles))

    outcomes: Counter[str] = Counter()
    for path, title in titles.items():
        found = detected.get(path, "no answer")
        if found == limn.names_by_title[title]:
            outcomes["plain" if found == PLAIN else "same"] += 1
            continue
        # Pygments keeps each example in a folder with its language's name, which settles who is right.
        outcome = "right" if found == limn.language_named(Path(path).parent.name) else "different"
        outcomes[outcome] += 1
        print(f"{outcome:9} {str(Path(path).relative_to(folder))!a}: limn has {found}, and Linguist {title}")

    agreed = outcomes["same"] + outcomes["plain"]
    compared = agreed + outcomes["different"]
    percent = 100 * agreed / max(compared, 1)
    print(
        f"{agreed} of {compared} files agree ({percent:.2f}%), and {outcomes['plain']} of those are plain in both. "
        f"Left out: {outcomes['right']} where only limn has the language that the folder names."
    )
    if percent < REQUIRED_PERCENT:
        sys.exit(f"limn: fewer than {REQUIRED_PERCENT}% of the files agree")


if __name__ == "__main__":
    main()
