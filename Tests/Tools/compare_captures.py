"""Holds limn's query matcher against tree-sitter's, byte by byte, on the highlights.scm that each grammar ships.

WHEELS is a folder made by `pip install --target` with tree_sitter and the grammars that LIMN was built with.
The status is 1 if a file differs or cannot be compared.
"""

import argparse
import importlib
import json
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

# The wheel and the grammar in it, where they are not named after the language.
GRAMMARS = {
    "csharp": ("c_sharp", None),
    "jsonc": ("json", None),
    "makefile": ("make", None),
    "php": ("php", "php"),
    "shellscript": ("bash", None),
    "typescript": ("typescript", "typescript"),
    "typescriptreact": ("typescript", "tsx"),
    "xml": ("xml", "xml"),
}
# These wheels' queries only add to another's.
BASES = {"cpp": "c", "typescript": "javascript"}
COLOURLESS = {"spell", "nospell", "conceal"}
# Stands for a byte that limn may colour as it likes.
ANYTHING = object()


class Incomparable(Exception):
    pass


def highlight(limn, path, *options):
    command = [limn, "highlight", "--no-config", "--format", "json", *options, path]
    result = subprocess.run(command, capture_output=True, check=False, text=True, timeout=60)
    if result.returncode:
        raise Incomparable(result.stderr.strip() or f"limn's status is {result.returncode}")
    sys.stderr.write(result.stderr)
    return json.loads(result.stdout)


def read_query(wheels, wheel):
    # One release of C#'s wheel keeps its queries in tree_sitter_c-sharp.
    for folder in (wheel, wheel.replace("_", "-")):
        for name in ("highlights.scm", f"{wheel}/highlights.scm"):
            path = wheels / f"tree_sitter_{folder}" / "queries" / name
            if path.exists():
                base = read_query(wheels, BASES[wheel]) if wheel in BASES else ""
                return f"{base}{path.read_text(encoding='utf-8')}\n"
    raise Incomparable(f"no wheel has a highlights.scm for {wheel}")


def holds(predicate, arguments, _pattern, captures):
    """The predicates that tree-sitter leaves to its caller."""
    if predicate.endswith("!"):
        return True
    if predicate == "lua-match?" and not re.search(r"[%\\|{]|[^\w\[]-", arguments[1][0]):
        # Without those characters, a Lua pattern means the same as a regular expression.
        return all(re.search(arguments[1][0].encode(), node.text, re.DOTALL) for node in captures[arguments[0][0]])
    raise Incomparable(f"#{predicate} {arguments[-1][0]} is not implemented here")


def depth(node):
    count = 0
    while node := node.parent:
        count += 1
    return count


def expected_names(tree, query, size, precedence):
    from tree_sitter import QueryCursor

    names = [None] * size
    nodes = [tree.root_node]
    while nodes:
        node = nodes.pop()
        if node.is_error:
            names[node.start_byte : node.end_byte] = [ANYTHING] * (node.end_byte - node.start_byte)
        elif node.has_error:
            nodes.extend(node.children)

    strokes = []
    for pattern, captures in QueryCursor(query).matches(tree.root_node, holds):
        # There is no locals.scm, so nothing is local.
        if query.pattern_assertions(pattern).get("local", (None, False))[1]:
            continue
        priority = int(query.pattern_settings(pattern).get("priority", 100))
        # Two captures of one pattern rank as two patterns do.
        for index, (name, captured) in enumerate(captures.items()):
            order = (pattern, index) if precedence == "last" else (-pattern, -index)
            if not name.startswith("_") and name not in COLOURLESS:
                strokes.extend(((priority, depth(node), order), node.byte_range, name) for node in captured)
    for _, (start, end), name in sorted(strokes, key=lambda stroke: stroke[0]):
        names[start:end] = [None if name == "none" else name] * (end - start)
    return names


def compare(limn, wheels, path, precedence):
    """Returns whether the file passes, and the line to print."""
    from tree_sitter import Language, Parser, Query, QueryError

    language = highlight(limn, path, "--layers", "lexer")["language"]
    if language == "plaintext":
        raise Incomparable("limn does not know its language")
    wheel, part = GRAMMARS.get(language, (language, None))
    source = read_query(wheels, wheel)
    module = importlib.import_module(f"tree_sitter_{wheel}")
    grammar = Language(getattr(module, f"language_{part}" if part else "language")())
    try:
        query = Query(grammar, source)
    except QueryError as error:
        raise Incomparable(f"tree-sitter rejects the wheel's query: {error}") from error

    text = path.read_bytes()
    tree = Parser(grammar).parse(text)
    with tempfile.TemporaryDirectory() as queries:
        folder = Path(queries, language)
        folder.mkdir()
        (folder / "highlights.scm").write_text(source, encoding="utf-8")
        for order in [precedence] if precedence else ["last", "first"]:
            expected = expected_names(tree, query, len(text), order)
            actual = [None] * len(text)
            for token in highlight(limn, path, "--queries", queries, "--precedence", order)["tokens"]:
                actual[token["start"] : token["end"]] = [token["name"]] * (token["end"] - token["start"])
            compared = [i for i, name in enumerate(expected) if name is not ANYTHING and text[i] not in b"\r\n"]
            if wrong := [i for i in compared if expected[i] != actual[i]]:
                start = wrong[0]
                end = max(i for count, i in enumerate(wrong[:40]) if i == start + count) + 1
                excerpt = text[start:end].decode(errors="replace")
                line = text.count(b"\n", 0, start) + 1
                return False, (
                    f"{len(wrong)} of {len(compared)} bytes differ with precedence {order}; on line {line}, "
                    f"{excerpt!r} is {actual[start] or 'none'} and should be {expected[start] or 'none'}"
                    + (" (the file has parse errors)" if tree.root_node.has_error else "")
                )
    return True, f"{len(compared)} bytes of {language} agree"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--precedence", choices=["first", "last"], help="try only this one (default: both)")
    parser.add_argument("limn", metavar="LIMN")
    parser.add_argument("wheels", metavar="WHEELS", type=Path)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
    options = parser.parse_args()
    if not (options.wheels / "tree_sitter").is_dir():
        parser.error(f"{options.wheels} does not hold tree_sitter")
    sys.path.insert(0, str(options.wheels))
    warnings.filterwarnings("ignore", "int argument support", DeprecationWarning)  # The older wheels' bindings.

    status = 0
    for path in options.files:
        try:
            passed, message = compare(options.limn, options.wheels, path, options.precedence)
        except (Incomparable, subprocess.TimeoutExpired) as error:
            passed, message = False, f"cannot be compared: {error}"
        print(f"{'ok  ' if passed else 'FAIL'} {path}: {message}", flush=True)
        status |= not passed
    return status


if __name__ == "__main__":
    sys.exit(main())
