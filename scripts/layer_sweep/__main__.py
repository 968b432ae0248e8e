"""Lists where the lexer alone and both layers together disagree on what is a string, a comment or a keyword."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import examples, report
from .comparison import compare
from .highlighter import Failure, Highlighter, copy_queries

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/sweep", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: Pygments' example files")
    parser.add_argument("--limn", type=Path, metavar="PATH", help="use this program, and build nothing")
    parser.add_argument(
        "--queries", type=Path, default=ROOT / "queries", metavar="DIR", help="default: the repository's queries"
    )
    parser.add_argument(
        "--language", action="append", default=[], metavar="NAME", help="only files in this language; can be repeated"
    )
    parser.add_argument("--all", action="store_true", help="list every place, not only the first few of each group")
    # scripts/sweep gives these.
    for option in ("--examples", "--built"):
        parser.add_argument(option, type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--print-needs", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    if not arguments.queries.is_dir():
        parser.error(f"{arguments.queries} is not a folder")
    for name in arguments.language:
        if not (arguments.queries / name).is_dir() and not (ROOT / "queries" / name).is_dir():
            parser.error(f"there is no language '{name}'")
    for path in arguments.files:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    return arguments


def sweep(arguments: argparse.Namespace, scratch: Path) -> None:
    highlighter = Highlighter(arguments.limn or arguments.built, copy_queries(arguments.queries, scratch), scratch)
    sources = [(path, None) for path in arguments.files] or examples.sources(arguments.examples, arguments.language)
    comparisons = []
    for path, language in sources:
        lexer = highlighter.highlight(path, language, "lexer")
        if arguments.language and lexer.language not in arguments.language:
            continue
        comparisons.append(compare(path, lexer, highlighter.highlight(path, language, "syntax")))
    if not comparisons:
        raise Failure("no file is in the chosen languages")
    report.print_places(comparisons, arguments.all)
    report.print_counts(comparisons)


def main() -> None:
    arguments = parse_arguments()
    if arguments.print_needs:
        print("" if arguments.files else "examples", "" if arguments.limn else "build")
        return
    try:
        with tempfile.TemporaryDirectory(prefix="limn-sweep-") as scratch:
            sweep(arguments, Path(scratch))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain when it flushes the output on exit.
        sys.stdout = None
    except (Failure, OSError) as failure:
        sys.exit(f"limn: the sweep failed: {report.printable(str(failure))}")


if __name__ == "__main__":
    main()
