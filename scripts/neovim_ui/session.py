"""One embedded Neovim, with this program attached as its user interface."""

import importlib
import os
import select
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .grid import Grid

# The types of message in MessagePack-RPC.
REQUEST = 0
RESPONSE = 1
NOTIFICATION = 2

ANSWER_SECONDS = 30
READ_BYTES = 1 << 16


class NeovimError(Exception):
    """Neovim has refused a call, ended, or given no answer."""


class Session:
    def __init__(
        self, arguments: Sequence[str | Path], width: int, height: int, environment: Mapping[str, str] | None = None
    ) -> None:
        # The package has no type annotations, and only programs that start Neovim need it.
        self._msgpack = importlib.import_module("msgpack")
        self._unpacker = self._msgpack.Unpacker(strict_map_key=False, unicode_errors="surrogateescape")
        self._responses: dict[int, tuple[Any, Any]] = {}
        self._last_id = 0
        self.grid = Grid(width, height)
        # This is called for each frame, when `grid` has all of it.
        self.on_frame: Callable[[], None] = lambda: None
        self.process = subprocess.Popen(
            ["nvim", "--embed", "--clean", "-n", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
        )
        self.notify("nvim_ui_attach", width, height, {"ext_linegrid": True, "rgb": True})

    def close(self) -> None:
        with self.process:
            self.process.kill()

    def notify(self, method: str, *arguments: object) -> None:
        self._send([NOTIFICATION, method, arguments])

    def call(self, method: str, *arguments: object) -> Any:
        self._last_id += 1
        request_id = self._last_id
        self._send([REQUEST, request_id, method, arguments])
        if not self.watch(ANSWER_SECONDS, lambda: request_id in self._responses):
            raise NeovimError(f"Neovim did not answer {method}. Its screen is:\n{self.grid}")
        error, result = self._responses.pop(request_id)
        if error:
            raise NeovimError(error[1])
        return result

    def watch(self, seconds: float, is_done: Callable[[], bool] = lambda: False) -> bool:
        """Takes in what Neovim sends, until `is_done` or the time is up."""
        assert self.process.stdout
        deadline = time.perf_counter() + seconds
        while not is_done():
            remaining = deadline - time.perf_counter()
            if remaining <= 0 or not select.select([self.process.stdout], [], [], remaining)[0]:
                return False
            data = os.read(self.process.stdout.fileno(), READ_BYTES)
            if not data:
                raise NeovimError("Neovim has ended")
            self._unpacker.feed(data)
            for message in self._unpacker:
                self._take(message)
        return True

    def _send(self, message: list[object]) -> None:
        assert self.process.stdin
        self.process.stdin.write(self._msgpack.packb(message, unicode_errors="surrogateescape"))
        self.process.stdin.flush()

    def _take(self, message: list[Any]) -> None:
        if message[0] == RESPONSE:
            self._responses[message[1]] = (message[2], message[3])
        elif message[:2] == [NOTIFICATION, "redraw"]:
            for event, *calls in message[2]:
                for arguments in calls:
                    self.grid.apply(event, arguments)
                if event == "flush":
                    self.on_frame()
