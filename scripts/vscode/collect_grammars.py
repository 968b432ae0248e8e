"""Gathers what VS Code's own extensions contribute, as grammars/SCOPE.json and a languages.json like Linguist's."""

import argparse
import json
import plistlib
from pathlib import Path
from typing import Any


def contributions(app: Path, kind: str) -> list[tuple[Path, dict[str, Any]]]:
    """Each contribution of a kind, with the folder of its extension."""
    return [
        (manifest.parent, entry)
        for manifest in sorted(app.glob("extensions/*/package.json"))
        for entry in json.loads(manifest.read_bytes()).get("contributes", {}).get(kind, [])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path, help="the folder that holds VS Code's `extensions`")
    parser.add_argument("destination", type=Path)
    arguments = parser.parse_args()
    grammars = arguments.destination / "grammars"
    grammars.mkdir(parents=True, exist_ok=True)

    languages: dict[str, dict[str, Any]] = {}
    for folder, entry in contributions(arguments.app, "grammars"):
        path = folder / entry["path"]
        content = path.read_bytes()
        if path.suffix != ".json":
            content = json.dumps(plistlib.loads(content)).encode()
        (grammars / f"{entry['scopeName']}.json").write_bytes(content)
        if "language" in entry:
            languages[entry["language"]] = {"tm_scope": entry["scopeName"]}

    # Several extensions can add names to one language.
    for _, entry in contributions(arguments.app, "languages"):
        if entry["id"] in languages:
            for key in ("aliases", "extensions", "filenames"):
                languages[entry["id"]].setdefault(key, []).extend(entry.get(key, []))
    (arguments.destination / "languages.json").write_text(json.dumps(languages, indent=1))


if __name__ == "__main__":
    main()
