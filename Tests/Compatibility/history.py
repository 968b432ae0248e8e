"""Finds the fixtures that must still work, among them those that were since rewritten or deleted."""

import shutil
from pathlib import Path

from benchmark.processes import output
from benchmark.setting import Failure

FIXTURES = "protocol/fixtures"
MARKER = "Tests/Compatibility/fixtures-since"


def fixture_versions(root: Path) -> dict[str, str]:
    """Each distinct text, with a name to report it by."""
    versions = {path.read_text("utf-8"): f"{FIXTURES}/{path.name}" for path in sorted((root / FIXTURES).glob("*.json"))}
    blobs: dict[str, str] = {}
    for commit in _commits(root):
        for entry in _git(root, "ls-tree", "-r", "-z", commit, "--", FIXTURES).split("\0"):
            description, _, path = entry.partition("\t")
            if path.endswith(".json"):
                blobs.setdefault(description.split()[2], f"{commit[:10]}:{path}")
    for blob, name in blobs.items():
        versions.setdefault(_git(root, "cat-file", "blob", blob), name)
    if not versions:
        raise Failure(f"{FIXTURES} has no fixtures")
    return versions


def _commits(root: Path) -> list[str]:
    has_repository = (root / ".git").exists() and shutil.which("git")
    if not has_repository or _git(root, "rev-parse", "--is-shallow-repository").strip() == "true":
        print("note    the history is not here, so only the present fixtures count")
        return []
    if _git(root, "status", "--porcelain", "--", MARKER):
        print(f"note    {MARKER} has changes to commit, so only the present fixtures count")
        return []
    start = _git(root, "rev-list", "-1", "HEAD", "--", MARKER).strip()
    if not start or not (root / MARKER).exists():
        raise Failure(f"{MARKER} is missing")
    return [*_git(root, "rev-list", "--full-history", f"{start}..HEAD", "--", FIXTURES).split(), start]


def _git(root: Path, *arguments: str) -> str:
    return output(["git", "--no-optional-locks", "-C", root, *arguments])
