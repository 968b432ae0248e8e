"""A client that need not wait for its answers, and holds the daemon to one answer for each request."""

import json
import os
import resource
import select
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from benchmark.client import CAPABILITIES, PATIENCE_SECONDS, Client
from benchmark.setting import Failure

from . import usage

CANCELLED, CONTENT_MODIFIED, REQUEST_FAILED = -32800, -32801, -32803
ERROR, WARNING = 1, 2


@dataclass
class Pending:
    method: str
    uri: str
    take_result: Callable[[Any], object] | None
    allowed_errors: set[int] = field(default_factory=set)

    @property
    def subject(self) -> str:
        return f"{self.method} for {self.uri}"


class Pipeline(Client):
    def __init__(self, pid: int, to_server: IO[bytes], from_server: IO[bytes], seconds: int) -> None:
        super().__init__(pid, to_server, from_server)
        os.set_blocking(to_server.fileno(), False)
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._pending: dict[int, Pending] = {}
        self.warnings: list[str] = []
        self.answers = self.cancellations = 0

    def post(self, method: str, params: Any, then: Callable[[Any], object] | None = None) -> int:
        """Sends a request, and returns its id."""
        self._last_id += 1
        uri = (params or {}).get("textDocument", {}).get("uri", "the daemon")
        self._pending[self._last_id] = Pending(method, uri, then)
        self._send(id=self._last_id, method=method, params=params)
        return self._last_id

    def cancel(self, request: int) -> None:
        if request in self._pending:
            self._pending[request].allowed_errors.add(CANCELLED)
        self.notify("$/cancelRequest", {"id": request})

    def notify(self, method: str, params: Any) -> None:
        if method == "textDocument/didChange":
            for pending in self._pending.values():
                if (pending.method, pending.uri) == ("textDocument/selectionRange", params["textDocument"]["uri"]):
                    pending.allowed_errors.add(CONTENT_MODIFIED)
        super().notify(method, params)

    def close(self, uri: str) -> None:
        for pending in self._pending.values():
            if pending.uri == uri:
                pending.allowed_errors.add(REQUEST_FAILED)
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def request(self, method: str, params: object) -> Any:
        results: list[Any] = []
        self.post(method, params, results.append)
        self.drain()
        return results[0]

    def drain(self, leaving: int = 0) -> None:
        while len(self._pending) > leaving:
            self._take(self._receive(next(iter(self._pending.values())).subject))

    def _take(self, message: Any) -> None:
        if "method" not in message:
            self._take_answer(message)
        elif "id" in message:
            self._send(id=message["id"], result=None)
        elif message["method"] == "window/showMessage":
            if message["params"]["type"] == ERROR:
                raise Failure(f"the daemon complained: {message['params']['message']}")
            if message["params"]["type"] == WARNING:
                self.warnings.append(message["params"]["message"])

    def _take_answer(self, message: Any) -> None:
        pending = self._pending.pop(message["id"], None)
        if pending is None:
            raise Failure(f"request {message['id']} was answered twice, or never made")
        self.answers += 1
        if "error" in message:
            if message["error"]["code"] not in pending.allowed_errors:
                raise Failure(f"{pending.subject}: {message['error']}")
            self.cancellations += message["error"]["code"] == CANCELLED
        elif pending.take_result:
            pending.take_result(message["result"])

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        rest = memoryview(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        while rest:
            try:
                rest = rest[os.write(self._to_server.fileno(), rest) :]
            except BrokenPipeError:
                raise Failure("the daemon ended") from None
            except BlockingIOError:
                # The daemon may be waiting for its own output to be read.
                if self._wait("room in the daemon's input", [self._to_server]):
                    super()._read("a write")

    def _read(self, awaited: str) -> None:
        self._wait(f"an answer to {awaited}", [])
        super()._read(awaited)

    def _wait(self, awaited: str, writing: list[IO[bytes]]) -> bool:
        """Whether there is something to read."""
        left = self._deadline - time.monotonic()
        readable, writable, _ = select.select([self._from_server], writing, [], max(0, min(left, PATIENCE_SECONDS)))
        if time.monotonic() >= self._deadline:
            raise Failure(f"the {self._seconds} s allowed ran out before {awaited}")
        if not readable and not writable:
            raise Failure(f"waited {PATIENCE_SECONDS} s in vain for {awaited}")
        return bool(readable)


@contextmanager
def capped_daemon(limn: Path, limits: Mapping[str, int], *, megabytes: int, seconds: int) -> Iterator[Pipeline]:
    """The caps hold for the front process and for each worker."""
    command = [str(limn), "serve", "--no-config"]
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, stderr=log) as process:
        assert process.stdin and process.stdout
        try:
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
            client = Pipeline(process.pid, process.stdin, process.stdout, seconds)
            capabilities = {**CAPABILITIES, "experimental": {"limn": {"invalidation": True, "tokens": True}}}
            options = {"limits": {**limits, "workerMegabytes": megabytes}}
            client.request("initialize", {"capabilities": capabilities, "initializationOptions": options})
            client.notify("initialized", {})
            yield client
            client.request("shutdown", None)
            client.notify("exit", None)
            if process.wait(PATIENCE_SECONDS):
                raise Failure("the daemon did not end cleanly")
        except Failure as failure:
            if process.poll() is None:
                raise
            log.seek(0)
            last_words = log.read()[-2000:].decode(errors="replace")
            raise Failure(f"{failure} (status {process.returncode})\n{last_words}".strip()) from None
        finally:
            if process.poll() is None:
                # A worker in a long parse would be slow to notice that the daemon is gone.
                usage.kill_workers(process.pid)
                process.kill()
