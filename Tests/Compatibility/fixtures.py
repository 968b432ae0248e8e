"""Replays a fixture, and compares the answers by shape. Values may differ, as a corrected colour is no break."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 120
JSON_TYPES = {
    type(None): "null",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "an array",
    dict: "an object",
}


def breaks(limn: Path, fixture: str, scratch: Path) -> list[str]:
    copy = scratch / "fixture.json"
    copy.write_text(fixture, "utf-8")
    command = [str(limn), "replay", "--update", str(copy)]
    replay = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS)
    if replay.returncode:
        return [f"it cannot be played to its end: {(replay.stdout + replay.stderr).decode(errors='replace').strip()}"]
    steps = zip(json.loads(fixture)["steps"], json.loads(copy.read_bytes())["steps"], strict=True)
    return [
        f"step {number}, {old.get('request') or old.get('expect') or 'raw'}: {difference}"
        for number, (old, new) in enumerate(steps, 1)
        for difference in _step_differences(old, new)
    ]


def _step_differences(old: Any, new: Any) -> Iterator[str]:
    if "result" in old and "error" in new:
        yield f"the result became the error {new['error']}"
    elif "error" in old and "error" not in new:
        yield "the error became a result"
    elif "code" in old.get("error", {}) and old["error"]["code"] != new["error"].get("code"):
        yield f"the error's code {old['error']['code']} became {new['error'].get('code')}"
    else:
        for key in old.keys() & ({"params"} if "expect" in old else {"result", "error"}):
            yield from _shape_differences(old[key], new.get(key), key)


def _shape_differences(old: Any, new: Any, path: str) -> Iterator[str]:
    if JSON_TYPES[type(old)] != JSON_TYPES[type(new)]:
        yield f"{path} was {JSON_TYPES[type(old)]}, and is {JSON_TYPES[type(new)]}"
    elif isinstance(old, dict):
        for name, value in old.items():
            if name in new:
                yield from _shape_differences(value, new[name], f"{path}.{name}")
            else:
                yield f"{path}.{name} is gone"
    elif isinstance(old, list) and old and not new:
        yield f"{path} became empty"
    elif isinstance(old, list):
        # Elements come and go with the colours, so each old one needs only some new one of its shape.
        nearest = (min((list(_shape_differences(each, other, f"{path}[]")) for other in new), key=len) for each in old)
        yield from dict.fromkeys(difference for differences in nearest for difference in differences)
