"""Fails if a change breaks the public API of the module Limn, or a request in a fixture. Run scripts/test first."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmark.setting import ROOT, Failure

from . import api, fixtures, history

BASELINE = Path(__file__).resolve().parent / "api.json"


def main() -> None:
    parser = argparse.ArgumentParser(prog="Tests/Tools/check_compatibility", description=__doc__)
    parser.add_argument("--update", action="store_true", help="record the present API, unless it breaks the old one")
    parser.add_argument("--unreleased", action="store_true", help="with --update: what breaks was never released")
    # Tests/Tools/check_compatibility gives these.
    for option in ("--limn", "--modules"):
        parser.add_argument(option, type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.unreleased and not arguments.update:
        parser.error("--unreleased needs --update")
    try:
        with tempfile.TemporaryDirectory(prefix="limn-compatibility-") as scratch:
            passed = [
                _check_api(arguments.modules, Path(scratch), update=arguments.update, unreleased=arguments.unreleased),
                _check_fixtures(arguments.limn, Path(scratch)),
            ]
    except (Failure, OSError, subprocess.SubprocessError) as failure:
        sys.exit(f"limn: compatibility could not be checked: {failure}")
    sys.exit(0 if all(passed) else 1)


def _check_api(modules: Path, scratch: Path, *, update: bool, unreleased: bool) -> bool:
    present = api.describe(modules, scratch)
    breaks = [] if unreleased else api.breaks(BASELINE.read_text(), present, scratch)
    if update and not breaks:
        BASELINE.write_text(present)
    is_recorded = breaks or present == BASELINE.read_text()
    subject = "the API of Limn" + ("" if is_recorded else "; --update would protect its additions too")
    return _report(subject, breaks, "If none of this was released, record it with --update --unreleased.")


def _check_fixtures(limn: Path, scratch: Path) -> bool:
    versions = history.fixture_versions(ROOT)
    breaks = [f"{name}: {each}" for text, name in versions.items() for each in fixtures.breaks(limn, text, scratch)]
    return _report(f"{len(versions)} versions of fixtures", breaks, f"If that is meant, see {history.MARKER}.")


def _report(subject: str, breaks: list[str], advice: str) -> bool:
    print("\n  ".join([f"FAILED  {subject}", *breaks, advice]) if breaks else f"ok      {subject}", flush=True)
    return not breaks


if __name__ == "__main__":
    main()
