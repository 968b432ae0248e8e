"""One `limn serve` process, and the framing of its messages."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from ._errors import Error

# The wheel has limn here. A package that was built from the source alone has none.
_BUNDLED_PROGRAM = Path(__file__).parent / "_bundle" / "bin" / "limn"
_HEADER_END = b"\r\n\r\n"
_READ_BYTES = 1 << 16
# How long a process whose socket has closed may take to end, before it is killed.
_ENDING_SECONDS = 1
_ENCODER = json.JSONEncoder(separators=(",", ":"))

Message = dict[str, Any]


def find_program() -> str:
    if chosen := os.environ.get("LIMN_BINARY"):
        return chosen
    if _BUNDLED_PROGRAM.exists():
        return str(_BUNDLED_PROGRAM)
    if in_path := shutil.which("limn"):
        return in_path
    raise Error("there is no limn in PATH; install it, or install the wheel that has it inside")


class Daemon:
    """A running limn. It ends when its socket closes, so it cannot outlive this process."""

    def __init__(self) -> None:
        program = find_program()
        self._received = bytearray()
        # The log is read only to say why the process has ended.
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(True)
        try:
            # In a session of its own, limn does not get the Ctrl-C that is meant for this program.
            self._process = subprocess.Popen(
                [program, "serve"],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._close_files()
            raise Error(f"{program} could not be started: {error.strerror}") from error
        finally:
            theirs.close()

    def request(self, method: str, params: Message) -> tuple[Message, list[str]]:
        """Returns the response, and the warnings that came before it. Raises ConnectionError if limn has ended."""
        body = _ENCODER.encode({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        self._socket.sendall(b"Content-Length: %d\r\n\r\n%b" % (len(body), body), socket.MSG_NOSIGNAL)
        notices = []
        while "method" in (message := self._receive()):
            if message["method"] == "window/showMessage":
                notices.append(message["params"]["message"])
        return message, notices

    def describe_ending(self) -> str:
        """Says how the process ended, once its socket has closed."""
        try:
            ending = f"status {self._process.wait(_ENDING_SECONDS)}"
        except subprocess.TimeoutExpired:
            ending = "no answer"
        self._log.seek(0)
        return f"limn ended with {ending}. {self._log.read().decode(errors='replace')}".strip()

    def stop(self) -> None:
        self._close_files()
        self._process.kill()
        self._process.wait()

    def leave_to_parent(self) -> None:
        """Closes a forked child's copies of the files, which would keep the process alive after the parent's end."""
        self._close_files()
        # The process is no child of this one. `poll` finds that out, and then Python does not warn that it still runs.
        self._process.poll()

    def _close_files(self) -> None:
        self._socket.close()
        self._log.close()

    def _receive(self) -> Message:
        while (header_length := self._received.find(_HEADER_END)) < 0:
            self._read()
        # limn writes no header but Content-Length.
        start = header_length + len(_HEADER_END)
        end = start + int(self._received[:header_length].partition(b":")[2])
        while len(self._received) < end:
            self._read()
        message: Message = json.loads(self._received[start:end].decode())
        del self._received[:end]
        return message

    def _read(self) -> None:
        chunk = self._socket.recv(_READ_BYTES)
        if not chunk:
            raise ConnectionResetError
        self._received += chunk
