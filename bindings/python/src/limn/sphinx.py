"""A Sphinx extension that has limn find the tokens of code. Sphinx still writes them, with the site's theme."""

import ast
import textwrap
import warnings
from typing import Any

from pygments.lexer import Lexer
from sphinx import highlighting
from sphinx.application import Sphinx

from . import find_language
from .pygments import find_lexer

# Sphinx takes code in these languages for a session if it starts with a prompt.
_PYTHON_NAMES = {"py", "python", "py3", "python3", "default"}
# Sphinx registers these lexers itself. Any other that it holds is the site's own, and stays in use.
_SPHINX_LEXERS = {"python", "pycon", "rest", "c"}
_LIMN_NAMES = {"pycon3": "pycon", "rest": "rst"}
_get_pygments_lexer = highlighting.PygmentsBridge.get_lexer


def setup(app: Sphinx) -> dict[str, Any]:
    # If limn cannot start, the build should stop before it has read the site.
    find_language("python")
    # `add_lexer` takes one name at a time and does not see the code, so the method that chooses a lexer is replaced.
    highlighting.PygmentsBridge.get_lexer = _get_lexer  # type: ignore[method-assign, assignment]
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _get_lexer(
    bridge: highlighting.PygmentsBridge,
    source: str,
    lang: str,
    opts: dict[str, Any] | None = None,
    *others: Any,
    **named: Any,
) -> Lexer:
    language = _choose_language(source, lang)
    # Sphinx keeps the blank lines at the ends of code in the languages that it registers, and strips them in others.
    options = {"stripnl": language not in _SPHINX_LEXERS, **(opts or {})}
    lexer = find_lexer(language and _LIMN_NAMES.get(language, language), **options)
    return lexer or _get_pygments_lexer(bridge, source, lang, opts, *others, **named)


def _choose_language(source: str, name: str) -> str | None:
    """Returns the language to ask limn for, or None if the code is left to Pygments."""
    language = name
    if name in _PYTHON_NAMES:
        language = "pycon" if source.startswith(">>>") else "python"
    # A block that names no language can hold any text, and Sphinx relies on Pygments' errors to leave that plain.
    if name == "default" and language == "python" and not _is_python(source):
        return None
    is_registered = language in highlighting.lexer_classes and language not in _SPHINX_LEXERS
    return None if is_registered or language in highlighting.lexers or name == "guess" else language


def _is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(textwrap.dedent(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
