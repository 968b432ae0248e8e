"""Inputs whose cost should be in proportion to their size."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmark.setting import Failure

from .pipeline import Pipeline

FUNCTION = "def f(size):\n    return size + 1\n"


@dataclass(frozen=True)
class Load:
    name: str
    size: int
    play: Callable[[Pipeline, int], None]


def _one_text(language: str, make_text: Callable[[int], str]) -> Callable[[Pipeline, int], None]:
    def play(client: Pipeline, size: int) -> None:
        uri = _open(client, 0, language, make_text(size))
        _colour(client, uri)
        _change(client, uri, 2, [_insertion(0, "\n")])
        _colour(client, uri)

    return play


def _nested_functions(depth: int) -> str:
    """Each refers to its own parameter, to the outermost one, and to a name that nothing defines."""
    return "".join(f"function f{n}(a{n}) {{ use(a{n}, a0);\n" for n in range(depth)) + "}\n" * depth


def _many_documents(client: Pipeline, count: int) -> None:
    for uri in [_open(client, number, "python", FUNCTION * 5) for number in range(count)]:
        _colour(client, uri)


def _edits_in_one_message(client: Pipeline, count: int) -> None:
    """As from a replacement throughout the file, so the text grows with the count."""
    uri = _open(client, 0, "python", FUNCTION * count)
    _colour(client, uri)
    _change(client, uri, 2, [_insertion(2 * number, "# x\n") for number in reversed(range(count))])
    _colour(client, uri)


def _flood(client: Pipeline, count: int) -> None:
    """The text keeps its size, and nothing waits for the daemon."""
    uri = _open(client, 0, "python", FUNCTION * 100)
    _colour(client, uri)
    for number in range(count):
        line = 2 * (number * 37 % 100)
        name = {"start": {"line": line, "character": 4}, "end": {"line": line, "character": 5}}
        _change(client, uri, 2 + number, [{"range": name, "text": "ghi"[number % 3]}])
        client.notify("limn/viewport", {"textDocument": {"uri": uri}, "ranges": [name]})
    _colour(client, uri)


def _open(client: Pipeline, number: int, language: str, text: str) -> str:
    uri = f"file:///growth/{number}"
    item = {"uri": uri, "languageId": language, "version": 1, "text": text}
    client.notify("textDocument/didOpen", {"textDocument": item})
    return uri


def _insertion(line: int, text: str) -> object:
    position = {"line": line, "character": 0}
    return {"range": {"start": position, "end": position}, "text": text}


def _change(client: Pipeline, uri: str, version: int, changes: list[object]) -> None:
    document = {"uri": uri, "version": version}
    client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})


def _colour(client: Pipeline, uri: str) -> None:
    params = {"textDocument": {"uri": uri}}
    # An injected grammar that fails leaves the layer in place, and gives only a warning.
    if "syntax" not in client.request("limn/settle", params)["layers"] or client.warnings:
        raise Failure(f"the syntax layer did not run. {' '.join(client.warnings)}".strip())
    if not client.request("textDocument/semanticTokens/full", params)["data"]:
        raise Failure("there are no tokens")


LOADS = [
    # JSON is parsed for its colours only if it has a block comment.
    Load("Long line, JSON", 5000, _one_text("json", lambda n: "/**/[" + '{"key":[1,true,"text"]},' * n + "0]")),
    Load("Long line, JavaScript", 2000, _one_text("javascript", lambda n: 'function f(a){return g(a,"b")+1};' * n)),
    Load("Nested arrays, JSON", 20_000, _one_text("json", lambda n: "/**/" + "[" * n + "1" + "]" * n)),
    Load("Nested functions, JavaScript", 2_000, _one_text("javascript", _nested_functions)),
    Load("Nested parentheses, Python", 20_000, _one_text("python", lambda n: f"x = {'(' * n}1{')' * n}\n")),
    Load("Nested parentheses, C", 20_000, _one_text("c", lambda n: f"int x = {'(' * n}1{')' * n};\n")),
    Load("Sections, C", 5000, _one_text("c", lambda n: "int f(int a) {\n  return a + 1;\n}\n\n" * n)),
    Load("Fences, Markdown", 500, _one_text("markdown", lambda n: f"Some *text*.\n\n```python\n{FUNCTION}```\n\n" * n)),
    Load("Documents", 500, _many_documents),
    Load("Edits in one message", 1000, _edits_in_one_message),
    Load("Flood of notifications", 5000, _flood),
]
