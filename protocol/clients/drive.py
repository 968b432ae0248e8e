#!/usr/bin/env python3
"""Prints a file's tokens, adds a blank first line, and prints what to repaint. The file itself is not changed."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any


class Daemon:
    def __init__(self) -> None:
        self.process = subprocess.Popen(["limn", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        self.invalidated: list[Any] = []

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        headers = {}
        while line := self.process.stdout.readline().strip():
            name, _, value = line.partition(b":")
            headers[name] = value
        if not headers:
            sys.exit("limn ended without an answer")
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def notify(self, method: str, **params: Any) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, **params: Any) -> Any:
        """Waits for the result, and keeps the invalidated ranges that come before it."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        while "method" in (message := self.receive()):
            if message["method"] == "limn/invalidated":
                self.invalidated += message["params"]["ranges"]
            elif message["method"] == "window/showMessage":
                print(message["params"]["message"], file=sys.stderr)
        if "error" in message:
            sys.exit(f"{method}: {message['error']['message']}")
        return message["result"]


def show(span: Any) -> str:
    return "{start[line]}:{start[character]}-{end[line]}:{end[character]}".format(**span)


def main(path: Path) -> None:
    text = path.read_bytes().decode(errors="replace")
    document = {"uri": path.resolve().as_uri()}
    limn = Daemon()
    # With UTF-32, a column is an index into a Python string.
    capabilities = {"general": {"positionEncodings": ["utf-32"]}, "experimental": {"limn": {"invalidation": True}}}
    limn.request("initialize", processId=None, rootUri=None, capabilities=capabilities)
    limn.notify("initialized")

    # With no languageId, limn detects the language.
    limn.notify("textDocument/didOpen", textDocument={**document, "version": 1, "text": text})
    limn.request("limn/settle", textDocument=document)
    for token in limn.request("limn/tokens", textDocument=document)["tokens"]:
        print(f"{show(token['range']):<16} {token['layer']:<8} {token['name']}")

    limn.invalidated.clear()
    top = {"line": 0, "character": 0}
    change = {"range": {"start": top, "end": top}, "text": "\n"}
    limn.notify("textDocument/didChange", textDocument={**document, "version": 2}, contentChanges=[change])
    limn.request("limn/settle", textDocument=document)
    print("invalidated:", *map(show, limn.invalidated))

    limn.request("shutdown")
    limn.notify("exit")
    sys.exit(limn.process.wait())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    try:
        main(parser.parse_args().file)
    except OSError as error:
        sys.exit(str(error))
