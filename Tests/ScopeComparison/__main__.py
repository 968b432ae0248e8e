"""Compares limn's TextMate scopes with those of VS Code's tokenizer, byte by byte. LIMN_BINARY names another limn."""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from itertools import groupby
from pathlib import Path

from vscode import tokenizer

from . import cases, difference
from .answers import Limn, NoAnswer, Oracle
from .cases import Case, GrammarSet

REQUIRED_PERCENT = 99


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Tests/Tools/check_textmate", description=__doc__)
    parser.add_argument("--set", choices=cases.SETS, help="whose grammars to use (default: each in turn)")
    parser.add_argument("--only", action="append", default=[], metavar="SCOPE", help="this grammar; can be repeated")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--sample", type=count, metavar="N", help="only N seeded files for each set")
    choice.add_argument("--cross", type=count, metavar="N", help="N seeded pairs of a grammar and a foreign file")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for --sample and --cross (default: 1)")
    parser.add_argument("--files", type=Path, metavar="DIR", help="the files in this folder, not Pygments' examples")
    parser.add_argument("--installed", action="store_true", help="let limn's includes reach its installed grammars")
    # Tests/Tools/check_textmate gives these.
    for option in ("--tools", "--limn"):
        parser.add_argument(option, type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--check-arguments", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.files and not arguments.files.is_dir():
        parser.error(f"{arguments.files} is not a folder")
    return arguments


def choose(arguments: argparse.Namespace, grammars: GrammarSet) -> list[Case]:
    files = cases.files_in(arguments.files or arguments.tools / "pygments-examples")
    if arguments.cross:
        return sorted(cases.crossed(grammars, files, arguments.only, arguments.cross, arguments.seed))
    chosen = cases.matching(grammars, files, arguments.only)
    if arguments.sample:
        chosen = random.Random(arguments.seed).sample(chosen, min(arguments.sample, len(chosen)))
    return sorted(chosen)


def show(message: str) -> None:
    """Text from the files must not steer the terminal."""
    print("".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in message), flush=True)


def compare_scope(scope: str, paths: list[Path], oracle: Oracle, limn: Limn, scratch: Path) -> Counter[str]:
    """Prints each file that differs, and counts the outcomes. Both programs read the same copy in UTF-8."""
    outcomes: Counter[str] = Counter()
    comparable = []
    for index, path in enumerate(paths):
        text = cases.as_utf8(path)
        if text is None:
            outcomes["binary"] += 1
            continue
        copy = scratch / str(index)
        copy.write_bytes(text)
        expected = oracle.answer(scope, copy)
        if isinstance(expected, NoAnswer):
            show(f"{scope} {path}: left out, since VS Code fails: {expected.reason}")
            outcomes["unanswered"] += 1
        else:
            comparable.append((path, copy, text, expected))
    if not comparable:
        return outcomes
    answers = limn.answers(scope, [copy for _, copy, _, _ in comparable])
    for (path, _, text, expected), actual in zip(comparable, answers, strict=True):
        if isinstance(actual, NoAnswer):
            fault: str | None = f": limn fails: {actual.reason}"
        else:
            fault = difference.describe(text, scope, expected, actual)
        if fault:
            show(f"{scope} {path}{fault}")
        outcomes["different" if fault else "same"] += 1
    return outcomes


def compare_set(name: str, arguments: argparse.Namespace, scratch: Path) -> bool | None:
    """Whether enough files agree, or None if the set has nothing to compare."""
    grammars = GrammarSet(arguments.tools / cases.SETS[name])
    chosen = choose(arguments, grammars)
    environment = dict(os.environ)
    if not arguments.installed:
        # An include that the set lacks must find nothing in limn, as it does in VS Code.
        empty = scratch / "empty"
        empty.mkdir(exist_ok=True)
        environment["LIMN_GRAMMARS"] = str(empty)
    limn = Limn(arguments.limn, grammars.grammars, environment)
    outcomes: Counter[str] = Counter()
    with tokenizer.running(arguments.tools, grammars.grammars) as process:
        oracle = Oracle(arguments.tools, grammars.grammars, process)
        for scope, group in groupby(chosen, key=lambda case: case.scope):
            outcomes += compare_scope(scope, [case.path for case in group], oracle, limn, scratch)

    compared = outcomes["same"] + outcomes["different"]
    if not compared:
        show(f"{name}: no file to compare")
        return None
    percent = 100 * outcomes["same"] / compared
    show(
        f"{name}: {outcomes['same']} of {compared} files agree on every byte ({percent:.2f}%), "
        f"with {len({case.scope for case in chosen})} grammars. "
        f"Left out: {outcomes['unanswered']} on which VS Code fails, and {outcomes['binary']} binary."
    )
    return percent >= REQUIRED_PERCENT


def main() -> None:
    arguments = parse_arguments()
    if arguments.check_arguments:
        return
    try:
        with tempfile.TemporaryDirectory(prefix="limn-scopes-") as scratch:
            names = [arguments.set] if arguments.set else cases.SETS
            verdicts = {compare_set(name, arguments, Path(scratch)) for name in names}
    except OSError as failure:
        sys.exit(f"limn: the comparison failed: {failure}")
    if False in verdicts:
        sys.exit(f"limn: fewer than {REQUIRED_PERCENT}% of the files agree")
    if True not in verdicts:
        sys.exit("limn: nothing was compared")


if __name__ == "__main__":
    main()
