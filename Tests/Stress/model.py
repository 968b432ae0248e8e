"""What an editor knows of one document, and the checks that the daemon agrees."""

from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path
from typing import Any

from benchmark.setting import Failure

from .edits import Edit, line_range, offset_range
from .pipeline import Pipeline

FULL = "textDocument/semanticTokens/full"
# The layers, and all tokens.
Colours = tuple[list[str], list[int]]


class Model:
    def __init__(self, client: Pipeline, number: int, sample: Path) -> None:
        self._client = client
        self.uri = f"file:///soak/{number}/{sample.name}"
        # A language that is only ever injected has its sample in a file of its host.
        self._language = "javascript" if sample.suffix == ".js" else sample.parent.name
        self.text = self.sample = sample.read_bytes().decode()
        self._version = 0
        self._result_id = ""
        self._tokens: list[int] = []
        self.deltas_applied = 0
        self._open()

    def params(self, **others: object) -> object:
        return {"textDocument": {"uri": self.uri}, **others}

    def reopen(self) -> None:
        self._client.close(self.uri)
        self._open()

    def stage(self, edit: Edit, *, by_offset: bool = False) -> object:
        """Edits the model, and returns the change for `send`."""
        span = (offset_range if by_offset else line_range)(self.text, edit.start, edit.end)
        self.text = edit.applied_to(self.text)
        return {"range": span, "text": edit.text}

    def stage_whole(self, edit: Edit) -> object:
        self.text = edit.applied_to(self.text)
        return {"text": self.text}

    def send(self, changes: Sequence[object]) -> None:
        self._version += 1
        document = {"uri": self.uri, "version": self._version}
        self._client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def post_delta(self) -> int:
        # Other answers may come before this one, so it keeps the array that it names.
        base = self._tokens

        def take(result: Any) -> None:
            tokens = list(result.get("data", base))
            for edit in sorted(result.get("edits", []), key=lambda edit: -edit["start"]):
                if edit["start"] + edit["deleteCount"] > len(base):
                    raise Failure(f"a delta for {self.uri} reaches past the array that it edits")
                tokens[edit["start"] : edit["start"] + edit["deleteCount"]] = edit.get("data", [])
                self.deltas_applied += 1
            self._result_id, self._tokens = result["resultId"], tokens

        return self._client.post(f"{FULL}/delta", self.params(previousResultId=self._result_id), take)

    def settled(self) -> Colours:
        layers = self._client.request("limn/settle", self.params())["layers"]
        return layers, self._client.request(FULL, self.params())["data"]

    def check_text(self) -> None:
        answer = self._client.request("limn/text", self.params())
        if answer["version"] != self._version:
            raise Failure(f"{self.uri} has version {answer['version']}, not {self._version}")
        if answer["text"] != self.text:
            at = len(commonprefix([answer["text"], self.text]))
            raise Failure(f"{self.uri} has {answer['text'][at:][:40]!r} at {at}, not {self.text[at:][:40]!r}")

    def check_deltas(self) -> None:
        # A grammar that failed is tried again on a timer, which can change the colours between two answers.
        for _ in range(5):
            before = self.settled()
            self.post_delta()
            self._client.drain()
            if self.settled() == before:
                if self._tokens != before[1]:
                    raise Failure(f"the tokens that deltas built for {self.uri} differ from a full answer")
                return
        raise Failure(f"the tokens of {self.uri} keep changing, though its text does not")

    def _open(self) -> None:
        self._version += 1
        item = {"uri": self.uri, "languageId": self._language, "version": self._version, "text": self.text}
        self._client.notify("textDocument/didOpen", {"textDocument": item})
