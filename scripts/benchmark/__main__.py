"""Measures limn's release build beside its peers, and prints Markdown tables."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from . import batch, editing, inputs, machine, memory, pager, python, retype, screen, size, structure, textmate
from .setting import Failure, RetypeOptions, Setting

SECTIONS = {
    "keystroke": editing.keystroke,
    "screen": screen.screen,
    "size": size.size,
    "markdown": editing.markdown,
    "startup": editing.startup,
    "server": editing.server,
    "lazy": editing.lazy,
    "processors": editing.processors,
    "structure": structure.structure,
    "retype": retype.retype,
    "batch": batch.batch,
    "textmate": textmate.textmate,
    "python": python.python,
    "pager": pager.pager,
    "memory": memory.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="few repeats: a check that it works, not a measurement")
    group = parser.add_argument_group("options of the section retype")
    group.add_argument("--languages", metavar="A,B", help=f"some of {', '.join(inputs.RETYPED)} (default: all)")
    group.add_argument("--no-neovim", action="store_true", help="measure limn alone")
    group.add_argument("--worst", type=int, default=0, metavar="N", help="print the worst key of N lines of each file")
    # scripts/bench gives these.
    for option in ("--limn", "--floor", "--grammars", "--tools"):
        parser.add_argument(option, type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--runtime", default="unknown", help=argparse.SUPPRESS)
    parser.add_argument("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section '{name}'; choose from {', '.join(SECTIONS)}")
    languages = arguments.languages.split(",") if arguments.languages else list(inputs.RETYPED)
    for name in languages:
        if name not in inputs.RETYPED:
            parser.error(f"there is no file to retype in '{name}'; choose from {', '.join(inputs.RETYPED)}")
    if arguments.check_arguments:
        return
    if not (arguments.limn and arguments.floor and arguments.grammars and arguments.tools):
        parser.error("--limn, --floor, --grammars and --tools are needed; scripts/bench gives them")

    # limn must load the same grammars as its peers, and the user's terminal must not change what is printed.
    os.environ.update(LIMN_GRAMMARS=str(arguments.grammars), COLORTERM="truecolor")
    os.environ.pop("NO_COLOR", None)
    try:
        with tempfile.TemporaryDirectory(prefix="limn-bench-") as scratch:
            setting = Setting(
                limn=arguments.limn,
                floor=arguments.floor,
                grammars=arguments.grammars,
                scratch=Path(scratch),
                quick=arguments.quick,
                tools=arguments.tools,
                retype=RetypeOptions(languages, with_neovim=not arguments.no_neovim, worst=arguments.worst),
            )
            machine.describe(setting, arguments.runtime)
            for name in arguments.sections or SECTIONS:
                SECTIONS[name](setting)
    except (Failure, OSError, subprocess.SubprocessError) as failure:
        sys.exit(f"limn: the benchmark failed: {failure}")


if __name__ == "__main__":
    main()
