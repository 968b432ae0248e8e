"""Puts limn's release build under load. The status is 1 if it goes wrong, or costs more than it should."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmark.setting import Failure

from .growth import growth
from .soak import soak

SECTIONS = ("soak", "growth")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/stress", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: both)")
    parser.add_argument("--quick", action="store_true", help="a short soak, and one run of each size for growth")
    parser.add_argument("--seed", type=int, default=1, help="of the soak's edits, requests and kills (default: 1)")
    parser.add_argument("--only", default="", metavar="TEXT", help="the growth inputs whose names contain this")
    # scripts/stress gives these.
    parser.add_argument("--limn", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section '{name}'; choose from {', '.join(SECTIONS)}")
    if arguments.check_arguments:
        return
    if not arguments.limn:
        parser.error("--limn is needed; scripts/stress gives it")

    failures = []
    for name in arguments.sections or SECTIONS:
        try:
            if name == "soak":
                soak(arguments.limn, arguments.seed, quick=arguments.quick)
            else:
                growth(arguments.limn, arguments.only, quick=arguments.quick)
        except (Failure, OSError, subprocess.SubprocessError) as failure:
            failures.append(f"limn: {name} failed: {failure}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
