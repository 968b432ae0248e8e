"""Holds the fixtures against the schemas: every limn message is valid, and every schema has an example."""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

PROTOCOL = Path(__file__).resolve().parents[2] / "protocol"

schemas = {path.name: json.loads(path.read_text()) for path in (PROTOCOL / "schemas").glob("*.json")}
registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in schemas.items())
errors, used = [], {"common.json"}


def check(value, schema, part, place):
    used.add(schema)
    if part not in schemas.get(schema, {}).get("$defs", {}):
        errors.append(f"{place}: schemas/{schema} does not describe {part}")
        return
    validator = Draft202012Validator({"$ref": f"{schema}#/$defs/{part}"}, registry=registry)
    errors.extend(f"{place}: {part}{error.json_path[1:]}: {error.message}" for error in validator.iter_errors(value))


for schema in schemas.values():
    Draft202012Validator.check_schema(schema)

for path in sorted((PROTOCOL / "fixtures").glob("*.json")):
    fixture = json.loads(path.read_text())
    check(fixture, "fixture.json", "fixture", path.name)
    if options := fixture.get("initialize", {}).get("initializationOptions"):
        check(options, "settings.json", "settings", path.name)
    for number, step in enumerate(fixture["steps"], 1):
        method = step.get("request") or step.get("notify") or step.get("expect") or ""
        if method == "workspace/executeCommand":
            check(step["params"]["arguments"][0], "commands.json", "argument", f"{path.name}, step {number}")
        # A step that shows an error is wrong on purpose.
        if method.startswith("limn/") and "error" not in step:
            for part in {"params", "result"} & step.keys():
                check(step[part], f"{method.removeprefix('limn/')}.json", part, f"{path.name}, step {number}")

errors.extend(f"no fixture uses schemas/{name}" for name in schemas.keys() - used)
sys.exit("\n".join(errors) or None)
