"""A restless editor's messages. They depend on the seed alone, never on an answer or on the time."""

from random import Random

from . import edits
from .model import Model
from .pipeline import Pipeline

REQUESTS_IN_FLIGHT = 16


class Traffic:
    def __init__(self, client: Pipeline, documents: list[Model], seed: int) -> None:
        self._client, self._documents, self._random = client, documents, Random(seed)
        # The others stay open throughout, as a close would free what a document has leaked.
        self._closable = documents[::3]
        self.edits = 0

    def burst(self) -> None:
        """A few changes to one document, with requests between them."""
        document = self._random.choice(self._documents)
        if self._one_in(8):
            document.send([document.stage(edits.restoring_edit(document.text, document.sample))])
        for _ in range(self._random.randint(1, 6)):
            count = self._random.randint(2, 6) if self._one_in(10) else 1
            document.send([self._change(document) for _ in range(count)])
            if self._one_in(2):
                self._ask(self._random.choice(self._documents) if self._one_in(10) else document)
        if self._one_in(40) and document in self._closable:
            document.reopen()
        self._client.drain(leaving=REQUESTS_IN_FLIGHT)

    def _change(self, document: Model) -> object:
        self.edits += 1
        edit = edits.random_edit(self._random, document.text, len(document.sample))
        return document.stage_whole(edit) if self._one_in(50) else document.stage(edit, by_offset=self._one_in(10))

    def _ask(self, document: Model) -> None:
        start, end = edits.random_span(self._random, document.text, 1500)
        span, position = edits.line_range(document.text, start, end), edits.position(document.text, start)
        if self._one_in(6):
            self._client.notify("limn/viewport", document.params(ranges=[span]))
        others = [
            ("textDocument/semanticTokens/range", document.params(range=span)),
            ("limn/tokens", document.params(range=span)),
            ("limn/settle", document.params()),
            ("textDocument/foldingRange", document.params()),
            ("textDocument/selectionRange", document.params(positions=[position])),
            ("textDocument/documentHighlight", document.params(position=position)),
        ]
        request = document.post_delta() if self._one_in(2) else self._client.post(*self._random.choice(others))
        if self._one_in(10):
            # An earlier request may be answered already, and must not be again.
            self._client.cancel(request - self._random.choice([0, 0, 1, 20]))

    def _one_in(self, count: int) -> bool:
        return self._random.randrange(count) == 0
