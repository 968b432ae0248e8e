"""Compares limn's outlines of real files with those of `ast` and of ctags. `check_outline` runs this."""

import ast
import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.client import Client

PYTHON_FILES = [
    "_pydecimal.py",
    "argparse.py",
    "asyncio/base_events.py",
    "configparser.py",
    "dataclasses.py",
    "enum.py",
    "functools.py",
    "inspect.py",
    "tarfile.py",
    "typing.py",
]
# ctags guesses with patterns where limn parses, so a few differences are its mistakes.
REQUIRED_PERCENT = 97
# These are LSP's numbers for the kinds of symbol.
MODULE, CLASS, METHOD, CONSTRUCTOR, ENUM, INTERFACE, FUNCTION, CONSTANT, STRUCT = 2, 5, 6, 9, 10, 11, 12, 14, 23
COMPARED_KINDS = {MODULE, CLASS, METHOD, CONSTRUCTOR, ENUM, INTERFACE, FUNCTION, STRUCT}

# A definition's qualified name, its kind, its first line and its last line of code.
Definition = tuple[str, int, int, int]
# A definition's file, its own name and the line of that name.
Tag = tuple[str, str, int]


@dataclass(frozen=True)
class Corpus:
    language: str
    ctags_language: str
    # These are ctags' letters for the kinds that stand for COMPARED_KINDS and `more_kinds`.
    ctags_kinds: str
    # The pattern starts in the tools folder.
    files: str
    more_kinds: tuple[int, ...] = ()
    ctags_reads_bodies: bool = True


CORPORA = [
    Corpus("c", "C", "dfpstug", "debian/libstb-dev/usr/include/stb/stb_[dr]*.h", more_kinds=(CONSTANT,)),
    Corpus("go", "Go", "fnsita", "debian/golang-github-pkg-errors-dev/**/*.go", ctags_reads_bodies=False),
    Corpus("java", "Java", "cigma", "pygments-examples/java/test.java"),
    Corpus("php", "PHP", "cfit", "debian/php-symfony-yaml/**/*.php"),
    Corpus("ruby", "Ruby", "cfmSa", "debian/libruby3.1/usr/lib/ruby/3.1.0/uri/*.rb"),
    Corpus("rust", "Rust", "fPsgintM", "debian/librust-regex-dev/**/src/*.rs"),
]


def outline(client: Client, path: Path, language: str) -> Any:
    document = {"uri": path.as_uri()}
    item = {**document, "languageId": language, "version": 1, "text": path.read_text(errors="replace")}
    client.notify("textDocument/didOpen", {"textDocument": item})
    symbols = client.request("textDocument/documentSymbol", {"textDocument": document})
    # Without a tree, limn would answer from the indentation.
    if "syntax" not in client.request("limn/settle", {"textDocument": document})["layers"]:
        sys.exit(f"limn did not parse {path}; see `limn doctor`")
    client.notify("textDocument/didClose", {"textDocument": document})
    return symbols


def flattened(symbols: Any, prefix: str = "", *, into_bodies: bool = True) -> Iterator[tuple[str, Any]]:
    for symbol in symbols:
        yield prefix + symbol["name"], symbol
        if into_bodies or symbol["kind"] not in (FUNCTION, METHOD):
            yield from flattened(symbol.get("children", []), f"{prefix}{symbol['name']}.", into_bodies=into_bodies)


def ast_definitions(node: ast.AST, prefix: str = "", *, in_class: bool = False) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            is_class = isinstance(child, ast.ClassDef)
            kind = CLASS if is_class else METHOD if in_class else FUNCTION
            yield prefix + child.name, kind, child.lineno, child.end_lineno or 0
            yield from ast_definitions(child, f"{prefix}{child.name}.", in_class=is_class)
        else:
            yield from ast_definitions(child, prefix, in_class=in_class)


def limn_definitions(symbols: Any, lines: list[str]) -> Iterator[Definition]:
    for name, symbol in flattened(symbols):
        last = symbol["range"]["end"]["line"]
        # A body's last comments belong to it in the tree, and `ast` drops them.
        while re.fullmatch(r"\s*(#.*)?", lines[last]):
            last -= 1
        yield name, symbol["kind"], symbol["range"]["start"]["line"] + 1, last + 1


def equals_ast(client: Client, name: str) -> bool:
    path = Path(sysconfig.get_path("stdlib")) / name
    text = path.read_text()
    theirs = list(ast_definitions(ast.parse(text)))
    ours = list(limn_definitions(outline(client, path, "python"), text.split("\n")))
    print(f"{name}: {len(ours)} definitions, {'equal to' if ours == theirs else 'NOT EQUAL TO'} ast's {len(theirs)}")
    for definition in sorted(set(ours) ^ set(theirs)):
        print(f"  only {'limn' if definition in ours else 'ast'}: {definition}")
    return ours == theirs and bool(theirs)


def own_name(name: str) -> str:
    """ctags leaves out some of what qualifies a name, as in `Table.method` or `A::B`."""
    return re.split(r"[.:]", name)[-1].strip()


def ctags_tags(corpus: Corpus, paths: list[Path]) -> set[Tag]:
    command = ["ctags-universal", "--options=NONE", "--output-format=json", "--fields=+n", "--excmd=number"]
    command += [f"--language-force={corpus.ctags_language}", f"--kinds-{corpus.ctags_language}={corpus.ctags_kinds}"]
    command += ["--extras=-{anonymous}", *map(str, paths)]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return {(Path(tag["path"]).name, own_name(tag["name"]), tag["line"]) for tag in map(json.loads, lines)}


def agrees_with_ctags(client: Client, corpus: Corpus, tools: Path) -> bool:
    paths = sorted(tools.glob(corpus.files))
    if not paths:
        sys.exit(f"there is no file {tools}/{corpus.files}")
    theirs = ctags_tags(corpus, paths)
    ours = {
        (path.name, own_name(symbol["name"]), symbol["selectionRange"]["start"]["line"] + 1)
        for path in paths
        for _, symbol in flattened(outline(client, path, corpus.language), into_bodies=corpus.ctags_reads_bodies)
        if symbol["kind"] in COMPARED_KINDS or symbol["kind"] in corpus.more_kinds
    }
    percent = 100 * len(ours & theirs) / len(ours | theirs)
    print(f"{corpus.language}: {len(ours & theirs)} of {len(ours | theirs)} definitions are in both, {percent:.1f}%")
    for tag in sorted(ours ^ theirs):
        print(f"  only {'limn' if tag in ours else 'ctags'}: {tag}")
    return percent >= REQUIRED_PERCENT


def main(limn: str, tools: Path) -> None:
    with subprocess.Popen([limn, "serve", "--no-config"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        client = Client(process.pid, process.stdin, process.stdout)
        offer = {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}}
        client.request("initialize", {"capabilities": {"textDocument": {"documentSymbol": offer}}})
        verdicts = [equals_ast(client, name) for name in PYTHON_FILES]
        verdicts += [agrees_with_ctags(client, corpus, tools) for corpus in CORPORA]
        client.request("shutdown", None)
        client.notify("exit", None)
    if not all(verdicts):
        sys.exit(f"An outline differs from ast's, or agrees less than {REQUIRED_PERCENT}% with that of ctags")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).absolute())
