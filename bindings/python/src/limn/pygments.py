"""A lexer with Pygments' interface, through which Pygments' formatters, styles and filters get limn's tokens."""

import functools
from collections.abc import Iterator
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers
from pygments.token import STANDARD_TYPES, Text, _TokenType

from . import find_language, tokens

__all__ = ["LimnLexer", "find_lexer"]

_TYPES_BY_CLASS = {short: token_type for token_type, short in STANDARD_TYPES.items()}


class LimnLexer(Lexer):
    """Takes the options `language`, `file_name` and `fallback`, beside those that every lexer has."""

    name = "limn"
    aliases = ["limn"]

    def __init__(self, language: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.language = language
        if language:
            # Tools make titles and classes of these, so they are what Pygments' own lexer would have.
            name, aliases = _pygments_names().get(language.lower(), (language, [language]))
            vars(self).update(name=name, aliases=aliases)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        file_name = self.options.get("file_name")
        fallback = self.options.get("fallback")
        end = 0
        for token in tokens(text, self.language, file_name=file_name, fallback=fallback, class_style="pygments"):
            if end < token.start:
                yield end, Text, text[end : token.start]
            yield token.start, _TYPES_BY_CLASS[token.name], token.text
            end = token.end
        if end < len(text):
            yield end, Text, text[end:]


def find_lexer(name: str | None, /, **options: Any) -> LimnLexer | None:
    """Returns a lexer for a language, or None if limn does not have it."""
    return LimnLexer(**{**options, "language": name}) if name and find_language(name) else None


@functools.cache
def _pygments_names() -> dict[str, tuple[str, list[str]]]:
    """Returns the name and the aliases of each of Pygments' lexers, by each alias. This imports none of them."""
    return {alias: (name, list(aliases)) for name, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}
