"""Describes and compares the library's public API, with the toolchain's swift-api-digester."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmark.processes import output
from benchmark.setting import ROOT, Failure

MODULE = "Limn"
# Compilers differ in which of these they add.
INFERRED_CONFORMANCES = {"BitwiseCopyable", "Escapable", "SendableMetatype"}
# No client's source depends on these.
UNSEEN_MEMBERS = {"mangledName", "hasStorage", "isFromExtension"}
UNSEEN_ATTRIBUTES = {"HasInitialValue", "HasStorage", "Transparent"}


def describe(modules: Path, scratch: Path) -> str:
    if not (modules / f"{MODULE}.swiftmodule").exists():
        raise Failure(f"{modules} has no module {MODULE}; scripts/test builds it")
    folders = [modules, *(path.parent for path in ROOT.glob("Sources/*/*/module.modulemap"))]
    dump = scratch / "dump.json"
    search = [*(f"-I{folder}" for folder in folders), "-module-cache-path", str(scratch / "cache")]
    options = ["-abort-on-module-fail", "-avoid-location", "-avoid-tool-args"]
    output([_digester(), "-dump-sdk", "-module", MODULE, "-o", dump, *search, *options])
    return _written(_trimmed(json.loads(dump.read_text())["ABIRoot"]))


def breaks(old: str, new: str, scratch: Path) -> list[str]:
    # A digester that cannot read the baseline, or reports elsewhere, would otherwise pass everything.
    if not _diagnose(old, _written({**json.loads(old)["ABIRoot"], "children": []}), scratch):
        raise Failure("swift-api-digester does not notice the removal of the whole API")
    harmless = [f" {name} has been added as a protocol requirement" for name in _requirements_with_defaults(new)]
    findings = [finding for finding in _diagnose(old, new, scratch) if not finding.endswith(tuple(harmless))]
    return findings + [f"{name} is now async" for name in _made_async(old, new)]


def _requirements_with_defaults(description: str) -> set[str]:
    """The digester reports these when they are new, though no conforming type has to change."""
    required: set[tuple[str, str]] = set()
    provided: set[tuple[str, str]] = set()
    for name, node in _declarations(json.loads(description)["ABIRoot"]):
        signature = json.dumps([node.get(key) for key in ("children", "genericSig", "static", "throwing")])
        (required if node.get("protocolReq") else provided).add((name, signature))
    return {name for name, _ in required} - {name for name, _ in required - provided}


def _made_async(old: str, new: str) -> list[str]:
    """The digester overlooks this. It shows only in the symbol, as `Ya`."""
    before, after = (
        {node["usr"]: name for name, node in _declarations(json.loads(each)["ABIRoot"])} for each in (old, new)
    )
    without_async = {usr[: mark.start()] + usr[mark.end() :] for usr in after for mark in re.finditer("Ya", usr)}
    return [name for usr, name in before.items() if usr not in after and usr in without_async]


def _declarations(parent: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for node in parent.get("children", []):
        if "declKind" in node and "usr" in node:
            yield prefix + node["printedName"], node
            yield from _declarations(node, f"{prefix}{node['name']}.")


def _diagnose(old: str, new: str, scratch: Path) -> list[str]:
    before, after, findings = scratch / "old.json", scratch / "new.json", scratch / "findings.txt"
    before.write_text(old)
    after.write_text(new)
    findings.unlink(missing_ok=True)
    inputs = ["-input-paths", str(before), "-input-paths", str(after)]
    output([_digester(), "-diagnose-sdk", "-enable-remove-deprecated-check", *inputs, "-o", findings])
    return [line for line in findings.read_text().splitlines() if line and not line.startswith("/*")]


def _digester() -> Path:
    """A link to `swift` may be all that is in PATH."""
    beside_swift = Path(shutil.which("swift") or "swift").resolve().with_name("swift-api-digester")
    return Path(shutil.which("swift-api-digester") or beside_swift)


def _trimmed(node: Any) -> Any:
    kept = {key: value for key, value in node.items() if key not in UNSEEN_MEMBERS}
    for key in {"children", "accessors", "conformances"} & kept.keys():
        kept[key] = [_trimmed(child) for child in kept[key] if _is_promised(child)]
    if "declAttributes" in kept:
        kept["declAttributes"] = sorted(set(kept["declAttributes"]) - UNSEEN_ATTRIBUTES)
    return {key: value for key, value in kept.items() if value != []}


def _is_promised(node: Any) -> bool:
    if node["kind"] == "Conformance":
        return node["name"] not in INFERRED_CONFORMANCES
    # What the compiler derives goes with its conformance.
    is_derived = node.get("implicit") and node["kind"] != "Accessor"
    return not (node["kind"] == "Import" or node.get("isInternal") or is_derived)


def _written(root: Any) -> str:
    """One declaration to a line, in an order that moving code does not change."""

    def lines(node: Any) -> str:
        if node["kind"] not in ("Root", "TypeDecl"):
            return json.dumps(node, separators=(",", ":"))
        head = json.dumps({key: value for key, value in node.items() if key != "children"}, separators=(",", ":"))
        members = sorted(node.get("children", []), key=lambda child: (child["printedName"], child.get("usr", "")))
        return head[:-1] + ',"children":[\n' + ",\n".join(map(lines, members)) + "\n]}"

    return '{"ABIRoot":' + lines(root) + "}\n"
