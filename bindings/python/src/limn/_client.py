"""Shares one daemon among the threads of a process, and replaces it when it has ended."""

import atexit
import os
import threading
import warnings

from ._daemon import Daemon, Message
from ._errors import Error, LimnWarning, OptionError

_INVALID_PARAMS = -32602
# A daemon may have been killed since the last request, so a new one gets the request once more.
_ATTEMPTS = 2
# A warning names the line that called the package's public function.
_CALLER_LEVEL = 4


class Client:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._daemon: Daemon | None = None
        os.register_at_fork(after_in_child=self._start_afresh)
        atexit.register(self._stop)

    def request(self, method: str, params: Message) -> Message:
        """Returns the request's result."""
        with self._lock:
            response, notices = self._exchange(method, params)
        for notice in notices:
            warnings.warn(notice, LimnWarning, stacklevel=_CALLER_LEVEL)
        return _result(response)

    def _exchange(self, method: str, params: Message) -> tuple[Message, list[str]]:
        for _ in range(_ATTEMPTS):
            is_new = self._daemon is None
            daemon = self._daemon = self._daemon or Daemon()
            try:
                if is_new:
                    response, _notices = daemon.request("initialize", {"capabilities": {}})
                    _result(response)
                return daemon.request(method, params)
            except ConnectionError:
                ending = daemon.describe_ending()
                self._stop()
            except BaseException:
                # After an interruption such as Ctrl-C, the next request would get this one's answer.
                self._stop()
                raise
        raise Error(ending)

    def _stop(self) -> None:
        daemon = self._daemon
        self._daemon = None
        if daemon:
            daemon.stop()

    def _start_afresh(self) -> None:
        """Runs in a forked child, where the daemon is the parent's and a thread that is gone may hold the lock."""
        self._lock = threading.Lock()
        if self._daemon:
            self._daemon.leave_to_parent()
        self._daemon = None


def _result(response: Message) -> Message:
    if error := response.get("error"):
        raise (OptionError if error["code"] == _INVALID_PARAMS else Error)(error["message"])
    result: Message = response["result"]
    return result
