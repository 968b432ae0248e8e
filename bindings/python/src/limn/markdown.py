"""A Python-Markdown extension that has limn find the tokens of code.

CodeHilite, or PyMdown's Highlight with its fences, still reads each block's options and writes it. Neither has a
setting for its lexers, so the function with which they look one up is wrapped. The wrapper acts only while a
`Markdown` that has this extension converts a text.
"""

import contextlib
import functools
import importlib
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from markdown import Extension, Markdown
from markdown.extensions.codehilite import CodeHiliteExtension
from pygments.lexer import Lexer

from . import find_language
from .pygments import find_lexer

__all__ = ["LimnExtension", "makeExtension"]

_HIGHLIGHTER_MODULES = ["markdown.extensions.codehilite", "pymdownx.highlight"]
_is_converting = ContextVar("limn.markdown.is_converting", default=False)


class LimnExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # The highlighters hide a failure to find a lexer, so a limn that cannot start has to be noticed here.
        find_language("python")
        convert = md.convert

        def convert_with_limn(source: str) -> str:
            _add_missing_extensions(md)
            before = _is_converting.set(True)
            try:
                return convert(source)
            finally:
                _is_converting.reset(before)

        md.convert = convert_with_limn  # type: ignore[method-assign]


def makeExtension(**config: Any) -> LimnExtension:
    return LimnExtension(**config)


def _add_missing_extensions(md: Markdown) -> None:
    """Gives fences and a highlighter to a `Markdown` that has none. Which it has is known only once all are loaded."""
    if "fenced_code_block" not in md.preprocessors:
        md.registerExtensions(["markdown.extensions.fenced_code"], {})
    has_highlighter = any(
        isinstance(extension, CodeHiliteExtension) or hasattr(extension, "get_pymdownx_highlighter")
        for extension in md.registeredExtensions
    )
    if not has_highlighter:
        md.registerExtensions([CodeHiliteExtension(css_class="highlight", guess_lang=False)], {})


def _preferring_limn(get_pygments_lexer: Callable[..., Lexer]) -> Callable[..., Lexer]:
    @functools.wraps(get_pygments_lexer)
    def get_lexer(name: str | None, /, **options: Any) -> Lexer:
        lexer = find_lexer(name, **options) if _is_converting.get() else None
        return lexer or get_pygments_lexer(name, **options)

    return get_lexer


for _name in _HIGHLIGHTER_MODULES:
    # A site need not have PyMdown.
    with contextlib.suppress(ModuleNotFoundError):
        _module: Any = importlib.import_module(_name)
        _module.get_lexer_by_name = _preferring_limn(_module.get_lexer_by_name)
