import json
import os
import random
import subprocess
import typing
from pathlib import Path

import limn
import pytest

CODE = 'def f(size):\n    return "é" * size  # <b>\n'
ROOT = Path(__file__).resolve().parents[3]


@pytest.mark.parametrize(
    ("format", "options", "words"),
    [
        ("html", {}, ""),
        ("html", {"class_style": "pygments", "bare": True, "theme": None}, "--class-style pygments --bare"),
        ("html", {"line_numbers": True, "first_line": 7, "mark": range(7, 9)}, "-n --first-line 7 -m 7,8"),
        ("ansi", {"color_depth": 256}, "--color always --color-depth 256"),
        ("latex", {"lines": "2:"}, "--lines 2:"),
    ],
)
def test_output_is_that_of_the_command(format, options, words):
    command = [os.environ["LIMN_BINARY"], "highlight", "-l", "py", "-f", format, *words.split()]
    assert limn.highlight(CODE, "py", format, **options) == subprocess.check_output(command, input=CODE, text=True)


def test_options_are_those_of_the_protocol():
    schema = json.loads((ROOT / "protocol/schemas/render.json").read_text())
    members = {name.lower() for name in schema["$defs"]["params"]["properties"]} - {"text", "language", "format"}
    assert {name.replace("_", "") for name in typing.get_type_hints(limn.Options)} == members


def test_tokens_come_from_the_syntax_layer():
    assert limn.Token(30, 34, "variable.parameter", "size") in limn.tokens(CODE, file_name="a.py")


@pytest.mark.parametrize("seed", range(3))
def test_tokens_count_characters(seed):
    generator = random.Random(seed)
    pieces = ["a", "é", "名", "😀", "\ud83d", "\ude00", "\x1b", "\x9b", "\u2028"]
    strings = ['"' + "".join(generator.choices(pieces, k=generator.randrange(1, 6))) + '"' for _ in range(30)]
    code = generator.choice(["", "\ufeff"]) + "".join(f"x = {s}" + generator.choice(["\n", "\r\n"]) for s in strings)
    found = limn.tokens(code, "python")
    assert [token.text for token in found if token.name == "string"] == strings
    assert all(code[token.start : token.end] == token.text for token in found)


def test_large_text_comes_back_whole():
    assert limn.highlight("pass\n" * 20_000, "python", classes=True, layers="lexer").count(">pass<") == 20_000


@pytest.mark.parametrize("layers", ["lexer", "syntax"])
def test_large_text_has_the_colours_that_one_thread_gives(layers):
    code = ("def f(a):\n    return a  # é\n\n" * 2000 + "'''\n" + "\nb = 2\n" * 9000 + "'''\n") * 2
    command = [os.environ["LIMN_BINARY"], "highlight", "-l", "python", "-f", "json", "-j", "1", "--layers", layers]
    expected = subprocess.check_output(command, input=code, text=True)
    # The second call uses the first one's workers again.
    for _ in range(2):
        assert limn.highlight(code, "python", "json", layers=layers) == expected


def test_languages_are_found_by_any_name():
    assert [limn.find_language(name) for name in ["py", "C++", "text", "nonesuch", ""]] == ["python", "cpp"] + [
        None
    ] * 3


def test_mistakes_name_their_cause():
    with pytest.raises(limn.OptionError, match="Did you mean 'python'"):
        limn.highlight("a", "pyton")
    with pytest.raises(TypeError, match="no option 'linenos'"):
        limn.highlight("a", linenos=True)
    with pytest.raises(TypeError, match="not bytes"):
        limn.highlight(b"a")
    with pytest.raises(TypeError, match="not bytes"):
        limn.tokens(b"a")
    assert limn.highlight("a", "pyton", fallback="plaintext", bare=True) == "a"
