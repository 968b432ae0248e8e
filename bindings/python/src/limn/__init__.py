"""Syntax highlighting with limn.

All calls go to one `limn serve`, which starts when it is first needed and ends with this process. They are safe in
threads and after a fork. `limn.sphinx`, `limn.markdown` and `limn.pygments` connect limn to those tools.
"""

import functools
import json
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict, Unpack

from ._client import Client
from ._daemon import Message
from ._errors import Error, LimnWarning, OptionError

__all__ = [
    "Error",
    "Format",
    "LimnWarning",
    "OptionError",
    "Options",
    "Token",
    "TokenOptions",
    "find_language",
    "highlight",
    "tokens",
]

Format = Literal["html", "ansi", "svg", "latex", "json"]


class TokenOptions(TypedDict, total=False):
    """The options of `limn highlight` that decide which tokens a text has."""

    file_name: str | None
    fallback: str | None
    layers: Literal["lexer", "syntax"] | None
    class_style: Literal["limn", "pygments"] | None


class Options(TokenOptions, total=False):
    """The options of `limn highlight`. None leaves one out."""

    theme: str | None
    dark_theme: str | None
    color: Literal["always", "never"] | None
    color_depth: Literal[16, 256, "true"] | None
    page: bool
    bare: bool
    classes: bool
    scopes: bool
    line_numbers: bool
    first_line: int | None
    anchor_prefix: str | None
    lines: int | str | Sequence[int | str] | None
    mark: int | str | Sequence[int | str] | None
    tab_width: int | None


class Token(NamedTuple):
    """A coloured part of a text, which is `code[start:end]`."""

    start: int
    end: int
    name: str
    text: str


_PLAIN_TEXT = "plaintext"
_SURROGATE = re.compile("[\ud800-\udfff]")
# Names come from documents, which can have any number of them.
_REMEMBERED_NAMES = 1024
_client = Client()


def highlight(code: str, language: str | None = None, format: Format = "html", **options: Unpack[Options]) -> str:
    """Returns what `limn highlight` writes for the code. Without a language, limn detects one."""
    _require_text(code)
    output: str = _render(code, language, format, options)["output"]
    return output


def tokens(code: str, language: str | None = None, **options: Unpack[TokenOptions]) -> list[Token]:
    """Returns the code's tokens in order. They do not overlap, and text with no colour is in none."""
    _require_text(code)
    # limn counts the bytes of UTF-8, which has no surrogates.
    valid = _SURROGATE.sub("\ufffd", code)
    found = json.loads(_render(valid, language, "json", options)["output"])["tokens"]
    if code.isascii():
        return [Token(item["start"], item["end"], item["name"], code[item["start"] : item["end"]]) for item in found]

    encoded = valid.encode()
    result = []
    end = 0
    end_byte = 0
    for item in found:
        start = end + len(encoded[end_byte : item["start"]].decode())
        end_byte = item["end"]
        end = start + len(encoded[item["start"] : end_byte].decode())
        result.append(Token(start, end, item["name"], code[start:end]))
    return result


@functools.lru_cache(_REMEMBERED_NAMES)
def find_language(name: str) -> str | None:
    """Returns limn's name for a language, as `python` for `py`. It is None for plain text and for an unknown name."""
    language: str = _render("", name, "json", {"fallback": _PLAIN_TEXT, "layers": "lexer"})["language"]
    return None if language == _PLAIN_TEXT else language


def _require_text(code: object) -> None:
    if not isinstance(code, str):
        raise TypeError(f"the code must be a str, not {type(code).__name__}")


def _render(code: str, language: str | None, format: Format, options: Mapping[str, object]) -> Message:
    params: Message = {"text": code, "format": format}
    if language is not None:
        params["language"] = language
    for name, value in options.items():
        # JSON has no form for a sequence such as a range, unless it is made a list.
        params[_member_name(name)] = (
            list(value) if not isinstance(value, str) and isinstance(value, Sequence) else value
        )
    return _client.request("limn/render", params)


@functools.cache
def _member_name(option: str) -> str:
    """Returns an option's name in the protocol, as `lineNumbers` for `line_numbers`."""
    if option not in Options.__annotations__:
        raise TypeError(f"there is no option '{option}'; the options are {', '.join(Options.__annotations__)}")
    first, *others = option.split("_")
    return first + "".join(word.capitalize() for word in others)
