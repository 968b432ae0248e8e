"""The files among Pygments' examples that are in a built-in language with both a lexer and a grammar."""

from collections.abc import Iterator
from pathlib import Path

# For each of limn's languages, the folders of the examples, which are named after Pygments' lexers.
FOLDERS = {
    "c": ["c"],
    "cpp": ["cpp"],
    "csharp": ["csharp"],
    "css": ["css"],
    "dockerfile": ["docker"],
    "go": ["go"],
    "haskell": ["haskell"],
    "html": ["html"],
    "java": ["java"],
    "javascript": ["js", "jsx"],
    "json": ["json", "jsonld"],
    "kotlin": ["kotlin"],
    "lua": ["lua"],
    "makefile": ["make"],
    "markdown": ["md"],
    "php": ["php", "html+php"],
    "python": ["python"],
    "ruby": ["rb"],
    "rust": ["rust"],
    "scala": ["scala"],
    "shellscript": ["bash"],
    "sql": ["postgresql"],
    "swift": ["swift"],
    "toml": ["toml"],
    "typescript": ["ts"],
    "typescriptreact": ["tsx"],
    "xml": ["xml", "xslt"],
    "yaml": ["yaml"],
    "zig": ["zig"],
}


def sources(examples: Path, languages: list[str]) -> Iterator[tuple[Path, str]]:
    """Each example with its language. An empty list of languages stands for all of them."""
    for language, folders in FOLDERS.items():
        if languages and language not in languages:
            continue
        for folder in folders:
            for path in sorted((examples / folder).iterdir()):
                yield path, language
