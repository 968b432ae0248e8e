import re
import subprocess
import sys
from pathlib import Path

import markdown
import pygments
import pytest
from limn.pygments import LimnLexer
from pygments.formatters import HtmlFormatter
from pygments.token import Name

ROOT = Path(__file__).resolve().parents[3]
# Pygments leaves the name of a called function plain, so this tells whose tokens a page has.
CALL = '<span class="nf">call</span>'


@pytest.mark.parametrize("sample", sorted((ROOT / "Tests/Samples").glob("*/*")), ids=lambda path: path.name)
def test_lexer_gives_the_whole_text_in_pygments_types(sample):
    text = sample.read_text()
    found = list(LimnLexer(file_name=sample.name, fallback=sample.parent.name).get_tokens_unprocessed(text))
    assert "".join(value for _, _, value in found) == text
    assert all(text.startswith(value, start) for start, _, value in found)
    assert len({token_type for _, token_type, _ in found}) > 1


def test_lexer_works_with_formatters_and_has_pygments_names():
    lexer = LimnLexer("sh")
    assert (lexer.name, lexer.aliases[0]) == ("Bash", "bash")
    assert (Name.Function, "call") in LimnLexer("py").get_tokens("call()")
    assert CALL in pygments.highlight("call()", LimnLexer("py"), HtmlFormatter())


@pytest.mark.parametrize("others", [[], ["codehilite", "fenced_code"], ["pymdownx.superfences"]])
@pytest.mark.parametrize("is_first", [True, False])
def test_markdown_keeps_marked_lines(others, is_first):
    extensions = ["limn.markdown", *others] if is_first else [*others, "limn.markdown"]
    html = markdown.markdown('```python hl_lines="1"\ncall()\n```', extensions=extensions)
    assert f'<span class="hll">{CALL}' in html


def test_markdown_leaves_other_instances_and_other_languages_to_pygments():
    extensions = ["limn.markdown", "pymdownx.superfences"]
    assert '<span class="cp">{{</span>' in markdown.markdown("```css+jinja\n{{ a }}\n```", extensions=extensions)
    assert '<span class="n">call</span>' in markdown.markdown("```python\ncall()\n```", extensions=extensions[1:])


def test_sphinx_chooses_lexers_as_it_does_without_limn(tmp_path):
    (tmp_path / "conf.py").write_text(
        "from pygments.lexers import TextLexer\n"
        "extensions = ['limn.sphinx']\n"
        "def setup(app): app.add_lexer('go', TextLexer)\n"
    )
    (tmp_path / "index.rst").write_text(
        "Python::\n\n  call()\n\nProse::\n\n  Is this code? It is prose.\n\n"
        ">>> 1\n1\n\n.. code-block:: go\n\n  func f()\n"
    )
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", tmp_path, tmp_path / "site"], check=True)
    blocks = re.findall(r"(?s)<pre><span></span>(.*?)\n</pre>", (tmp_path / "site/index.html").read_text())
    assert blocks[0].startswith(CALL)
    assert blocks[1] == "Is this code? It is prose."
    assert blocks[2].startswith('<span class="gp">&gt;&gt;&gt; </span>')
    assert blocks[3] == "func f()"


def pandoc(text, *options, with_limn=True):
    filters = ["--lua-filter", ROOT / "bindings/pandoc/limn.lua"] if with_limn else []
    command = ["pandoc", "--metadata", "pagetitle=a", "--wrap", "none", *filters, *options]
    return subprocess.check_output(command, input=text, text=True)


BLOCK = '```{#a .python .numberLines startFrom="41" title="T"}\ncall("%1 <&> {é}\\n")\n\n"""a\nb"""\n```\n'


def test_pandoc_keeps_its_frame_and_its_style():
    def without_tokens(html):
        return re.sub(r'<span class="\w\w">([^<]*)</span>', r"\1", html).replace(" default ", " ")

    options = ["--standalone", "--highlight-style", "zenburn"]
    html = pandoc(BLOCK, *options)
    assert '<span class="fu">call</span>' in html
    assert without_tokens(html).split() == without_tokens(pandoc(BLOCK, *options, with_limn=False)).split()


def test_pandoc_writes_latex():
    latex = pandoc(BLOCK, "--standalone", "--to", "latex")
    assert r'\FunctionTok{call}\NormalTok{(}\StringTok{"\%1 \textless{}\&\textgreater{} \{é\}}' in latex
    assert r"\newcommand{\FunctionTok}" in latex
    assert "firstnumber=41" in latex


def test_pandoc_gives_blocks_their_own_anchors():
    assert re.findall(r'<span id="(.*?)"', pandoc("```py\na\n```\n\n```rust\nb\n```\n")) == ["limn1-1", "limn2-1"]


@pytest.mark.parametrize(
    ("text", "options"), [("```nonesuch\na\n```\n\n    b\n", []), (BLOCK, ["--no-highlight"]), (BLOCK, ["--to", "rst"])]
)
def test_pandoc_is_left_alone_where_limn_has_nothing_to_add(text, options):
    assert pandoc(text, *options) == pandoc(text, *options, with_limn=False)
