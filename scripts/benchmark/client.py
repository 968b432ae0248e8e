"""The editor's side of the pipe. It has one thread, so no hand-over between threads is in its times."""

import json
import os
import select
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

from .inputs import Source
from .processes import since
from .setting import PAUSE_MILLISECONDS, Failure, Setting
from .sites import Site
from .typist import Edit

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.002
# The lexer gives these languages all their colours, so limn parses them only for structure.
LEXED_LANGUAGES = {"json", "jsonc"}
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-16"]},
    "workspace": {"semanticTokens": {"refreshSupport": True}},
    "textDocument": {
        "semanticTokens": {
            "requests": {"range": True, "full": {"delta": True}},
            "tokenTypes": [],
            "tokenModifiers": [],
            "formats": ["relative"],
        }
    },
}


class Client:
    def __init__(self, pid: int, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self.pid = pid
        self._to_server, self._from_server = to_server, from_server.fileno()
        self._received = bytearray()
        self._last_id = 0
        self.legend: list[str] = []
        # The diagnostics that were published last, and when the writing of the last message began.
        self.diagnostics: list[object] = []
        self.last_sent = 0.0

    def initialize(self, options: object) -> None:
        reply = self.request("initialize", {"capabilities": CAPABILITIES, "initializationOptions": options})
        self.legend = reply["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"]
        self.notify("initialized", {})

    def notify(self, method: str, params: object) -> None:
        self._send(method=method, params=params)

    def request(self, method: str, params: object) -> Any:
        self._last_id += 1
        self._send(id=self._last_id, method=method, params=params)
        while "method" in (message := self._receive(method)):
            if "id" in message:
                self._send(id=message["id"], result=None)
            elif message["method"] == "textDocument/publishDiagnostics":
                self.diagnostics = message["params"]["diagnostics"]
        if "error" in message:
            raise Failure(f"{method}: {message['error']}")
        return message["result"]

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.last_sent = time.perf_counter()
        self._to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._to_server.flush()

    def _receive(self, awaited: str) -> Any:
        while (header_end := self._received.find(b"\r\n\r\n")) < 0:
            self._read(awaited)
        start = header_end + 4
        end = start + int(self._received[:start].partition(b"Content-Length:")[2].split()[0])
        while len(self._received) < end:
            self._read(awaited)
        message = json.loads(self._received[start:end])
        del self._received[:end]
        return message

    def _read(self, awaited: str) -> None:
        if not select.select([self._from_server], [], [], PATIENCE_SECONDS)[0]:
            raise Failure(f"no answer to {awaited} in {PATIENCE_SECONDS} s")
        if not (chunk := os.read(self._from_server, 1 << 16)):
            raise Failure(f"the daemon ended during {awaited}")
        self._received += chunk


@contextmanager
def daemon(
    setting: Setting, behind: Sequence[str] = (), options: object = None, *, quiet: bool = False
) -> Iterator[Client]:
    command = [str(setting.limn), "serve", "--no-config", "--", *behind]
    warnings = subprocess.DEVNULL if quiet else None
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=warnings)
    assert process.stdin and process.stdout
    try:
        client = Client(process.pid, process.stdin, process.stdout)
        client.initialize(options)
        yield client
        # An orderly end leaves no worker busy during the next measurement.
        client.request("shutdown", None)
        client.notify("exit", None)
        process.wait(PATIENCE_SECONDS)
    finally:
        process.kill()
        process.wait()
        process.stdout.close()
        with suppress(BrokenPipeError):
            process.stdin.close()


class Document:
    def __init__(self, client: Client, source: Source, text: str | None) -> None:
        """With no text, limn reads the file itself."""
        self._client, self._source = client, source
        self._id = {"uri": source.path.as_uri()}
        self._version, self._result_id = 1, ""
        item = {**self._id, "languageId": source.language, "version": 1, "text": text}
        if text is None:
            client.request("limn/open", {"textDocument": item})
        else:
            client.notify("textDocument/didOpen", {"textDocument": item})

    def first_screen(self) -> None:
        if not self._ask("textDocument/semanticTokens/range", range=_range((0, 0), (60, 0)))["data"]:
            raise Failure(f"the first screen of {self._source.path} has no tokens")

    def show_first_screen(self) -> None:
        self._client.notify("limn/viewport", {"textDocument": self._id, "ranges": [_range((0, 0), (60, 0))]})

    def await_tree_on_first_screen(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while all(
            token["layer"] != "syntax" for token in self._ask("limn/tokens", range=_range((0, 0), (60, 0)))["tokens"]
        ):
            if time.monotonic() > deadline:
                raise Failure(f"the tree's colours never came for {self._source.path}")
            time.sleep(POLL_SECONDS)

    def settle(self) -> None:
        self._ask("limn/settle")

    def load(self) -> None:
        """Waits for both layers and fetches all tokens, on which the deltas then build."""
        self.first_screen()
        self.layers: list[str] = self._ask("limn/settle")["layers"]
        self._result_id = self._ask("textDocument/semanticTokens/full")["resultId"]
        self.require_parse()

    def require_parse(self) -> None:
        """The lexer alone would look very fast, and very steady."""
        if self._source.language in LEXED_LANGUAGES:
            return
        documents = self._client.request("limn/status", {})["documents"]
        if not any(each["uri"] == self._id["uri"] and each["work"]["parses"] for each in documents):
            raise Failure(f"limn did not parse {self._source.path}; see `limn doctor`")

    def type_and_delete(self, site: Site, *, settled: bool) -> list[float]:
        at, after = (site.row, site.utf16_column), (site.row, site.utf16_column + 1)
        return [self._press(_range(at, at), "x", settled=settled), self._press(_range(at, after), "", settled=settled)]

    def _press(self, span: object, text: str, *, settled: bool) -> float:
        params = self._next_change(span, text)
        time.sleep(PAUSE_MILLISECONDS / 1000)
        began = time.perf_counter()
        self._client.notify("textDocument/didChange", params)
        if settled:
            self._ask("limn/settle")
        reply = self._ask("textDocument/semanticTokens/full/delta", previousResultId=self._result_id)
        elapsed = since(began)
        self._result_id = reply["resultId"]
        return elapsed

    def _next_change(self, span: object, text: str) -> object:
        self._version += 1
        return {
            "textDocument": {**self._id, "version": self._version},
            "contentChanges": [{"range": span, "text": text}],
        }

    def _ask(self, method: str, **params: object) -> Any:
        return self._client.request(method, {"textDocument": self._id, **params})


class LexedDocument(Document):
    """A document in a language that has no tree."""

    def require_parse(self) -> None:
        """There is nothing to parse. `load` has already required tokens on the first screen."""


class Mirror(Document):
    """A document that keeps its settled tokens up to date from deltas, as an editor does."""

    def __init__(self, client: Client, source: Source) -> None:
        super().__init__(client, source, source.text())
        self._ask("limn/settle")
        reply = self._ask("textDocument/semanticTokens/full")
        self._result_id = reply["resultId"]
        self._data: list[int] = reply["data"]

    def apply(self, edit: Edit) -> float:
        """Returns the milliseconds from sending the edit until limn has settled."""
        start = _utf16_length(edit.before)
        end = start + _utf16_length(edit.removed)
        params = self._next_change(_range((edit.row, start), (edit.row, end)), edit.inserted)
        began = time.perf_counter()
        self._client.notify("textDocument/didChange", params)
        self._ask("limn/settle")
        return since(began)

    def tokens(self) -> list[int]:
        reply = self._ask("textDocument/semanticTokens/full/delta", previousResultId=self._result_id)
        self._result_id = reply["resultId"]
        self._data = reply.get("data", self._data)
        for edit in sorted(reply.get("edits", []), key=lambda edit: -edit["start"]):
            self._data[edit["start"] : edit["start"] + edit["deleteCount"]] = edit.get("data", [])
        return self._data.copy()


def keystrokes(setting: Setting, source: Source, sites: list[Site], *, settled: bool) -> list[float]:
    """Milliseconds from sending each key to having decoded its delta."""
    with daemon(setting) as client:
        document = Document(client, source, source.text())
        document.load()
        return [time for site in sites for time in document.type_and_delete(site, settled=settled)]


def in_turns(documents: Sequence[Document], sites: list[Site], *, settled: bool) -> list[list[float]]:
    """Each document's times. They take turns, so that a change in the machine's load meets all alike."""
    times: list[list[float]] = [[] for _ in documents]
    for document in documents:
        document.load()
    for site in sites:
        for own, document in zip(times, documents, strict=True):
            own += document.type_and_delete(site, settled=settled)
    return times


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _range(start: tuple[int, int], end: tuple[int, int]) -> object:
    return {"start": {"line": start[0], "character": start[1]}, "end": {"line": end[0], "character": end[1]}}
