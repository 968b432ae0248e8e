"""The files that are measured."""

import re
from dataclasses import dataclass
from pathlib import Path

from .setting import ROOT, Failure, Setting


@dataclass(frozen=True)
class Source:
    path: Path
    language: str

    @property
    def name(self) -> str:
        return f"`{self.path.name}`"

    def text(self) -> str:
        return self.path.read_bytes().decode()


PYTHON = Source(Path("/usr/lib/python3.11/_pydecimal.py"), "python")
MAIN = [
    PYTHON,
    Source(Path("/usr/share/javascript/jquery/jquery.js"), "javascript"),
    Source(Path("/usr/include/stb/stb_image.h"), "c"),
    Source(Path("/usr/share/iso-codes/json/iso_639-3.json"), "json"),
]

# The real files whose lines are typed back. A relative path starts in the tools folder.
RETYPED = {
    "python": "/usr/lib/python3.11/configparser.py",
    "javascript": "/usr/share/javascript/underscore/underscore.js",
    "typescript": "flatbuffers/ts/builder.ts",
    "c": "/usr/include/stb/stb_image_write.h",
    "cpp": "flatbuffers/src/reflection.cpp",
    "java": "pygments-examples/java/test.java",
    "go": "flatbuffers/go/builder.go",
    "rust": "/usr/share/cargo/registry/regex-1.7.1/src/compile.rs",
    "ruby": "/usr/lib/ruby/3.1.0/ipaddr.rb",
    "php": "flatbuffers/php/FlatbufferBuilder.php",
    "lua": "/usr/share/lua/5.1/pl/xml.lua",
    "kotlin": "flatbuffers/kotlin/flatbuffers-kotlin/src/commonMain/kotlin/com/google/flatbuffers/kotlin/JSON.kt",
    "swift": "flatbuffers/swift/Sources/FlatBuffers/FlatBufferBuilder.swift",
    "yaml": "flatbuffers/.github/workflows/build.yml",
    "shellscript": "/usr/bin/apt-key",
}

# For each language, an extension by which bat knows it, and two lines.
TWO_LINES = {
    "c": ("c", "#include <stdio.h>\nint main(void) { return 0; }"),
    "cmake": ("cmake", "project(demo C)\nadd_executable(demo main.c)"),
    "cpp": ("cpp", "#include <vector>\nint main() { return 0; }"),
    "csharp": ("cs", "using System;\nclass A { int F() { return 1; } }"),
    "css": ("css", "a { color: red; }\n.b { margin: 1px; }"),
    "diff": ("diff", "-old\n+new"),
    "dockerfile": ("Dockerfile", "FROM debian\nRUN echo hello"),
    "dotenv": ("env", 'NAME="demo"\nPORT=80'),
    "git-commit": ("COMMIT_EDITMSG", "Add a file\n# On branch main"),
    "go": ("go", "package main\nfunc f(x int) int { return x + 1 }"),
    "haskell": ("hs", "f :: Int -> Int\nf x = x + 1"),
    "html": ("html", '<h1>Title</h1>\n<p class="a">Text</p>'),
    "ini": ("ini", "[server]\nport = 80"),
    "java": ("java", "import java.util.List;\nclass A { int f() { return 1; } }"),
    "javascript": ("js", "const a = 1;\nfunction f(x) { return x + a; }"),
    "json": ("json", '{"a": 1,\n "b": [true]}'),
    "jsonc": ("jsonc", '// Settings\n{"a": 1}'),
    "kotlin": ("kt", "val a = 1\nfun f(x: Int) = x + a"),
    "log": ("log", "2024-05-01 12:00:00 INFO Started\n2024-05-01 12:00:01 ERROR Port 80 is taken"),
    "lua": ("lua", "local a = 1\nfunction f(x) return x + a end"),
    "makefile": ("mk", "all: main.c\n\t$(CC) main.c"),
    "markdown": ("md", "# Title\nSome *text* and `code`."),
    "php": ("php", "<?php\nfunction f($x) { return $x + 1; }"),
    "python": ("py", "def f(x):\n    return x + 1"),
    "ruby": ("rb", "a = 1\ndef f(x) x + 1 end"),
    "rust": ("rs", "use std::io;\nfn f(x: i32) -> i32 { x + 1 }"),
    "scala": ("scala", "val a = 1\ndef f(x: Int) = x + a"),
    "shellscript": ("sh", 'a=1\necho "$a"'),
    "sql": ("sql", "SELECT a FROM t\nWHERE b = 1;"),
    "swift": ("swift", "let a = 1\nfunc f(x: Int) -> Int { x + a }"),
    "toml": ("toml", "[server]\nport = 80"),
    "typescript": ("ts", "const a = 1;\nfunction f(x: number) { return x + a; }"),
    "typescriptreact": ("tsx", "const a: number = 1;\nconst b = <p>{a}</p>;"),
    "xml": ("xml", '<?xml version="1.0"?>\n<a b="c">Text</a>'),
    "yaml": ("yaml", "name: demo\nports: [80]"),
    "zig": ("zig", "const a = 1;\nfn f(x: i32) i32 { return x + a; }"),
}


def two_lines(setting: Setting, language: str) -> Source:
    if language not in TWO_LINES:
        raise Failure(f"add two lines of {language} to TWO_LINES in {__file__}")
    extension, text = TWO_LINES[language]
    return Source(setting.write(f"two.{extension}", text + "\n"), language)


def sample(setting: Setting, language: str) -> Source:
    """The language's largest test sample, without the comments that name the expected colours."""
    paths = sorted((ROOT / "Tests/Samples" / language).glob("*"), key=lambda path: path.stat().st_size)
    if not paths:
        raise Failure(f"Tests/Samples/{language} has no file")
    text = re.sub(r"(?m)^[ \t]*\S{1,4}[ \t]*(?:<-|\^+) +!?[a-z].*\n", "", paths[-1].read_text(encoding="utf-8"))
    return Source(setting.write(paths[-1].name, text), language)


def retyped(setting: Setting, language: str) -> Source:
    path = setting.tools.resolve() / RETYPED[language]
    if not path.is_file():
        raise Failure(f"there is no {path}; scripts/bench fetches it")
    return Source(path, language)


def others(setting: Setting) -> list[Source]:
    """Real files in five more languages. Where Debian has no large file, one project's are joined up to 200 kB."""
    flatbuffers = setting.tools / "flatbuffers"
    return [
        _joined(setting, "limn.swift", "swift", sorted((ROOT / "Sources").rglob("*.swift"))),
        _joined(setting, "flatbuffers.go", "go", sorted(flatbuffers.rglob("*.go"))),
        _joined(setting, "flatbuffers.ts", "typescript", sorted(flatbuffers.rglob("*.ts"))),
        Source(_in_crates("regex-syntax-[0-9]*/src/ast/parse.rs"), "rust"),
        Source(_in_crates("regex-[0-9]*/CHANGELOG.md"), "markdown"),
    ]


def _joined(setting: Setting, name: str, language: str, paths: list[Path]) -> Source:
    text = ""
    for path in paths:
        if len(text) < 200_000:
            text += path.read_text(encoding="utf-8")
    return Source(setting.write(name, text), language)


def _in_crates(pattern: str) -> Path:
    folder = Path("/usr/share/cargo/registry")
    if paths := sorted(folder.glob(pattern)):
        return paths[-1]
    raise Failure(f"there is no {folder / pattern}; Debian's librust-regex-dev brings it")


def fenced_markdown(setting: Setting) -> Source:
    """5,000 lines: 200 sections of 25 lines, with three fences in each."""
    languages = ["python", "javascript", "c", "rust", "json", "lua"]
    lines = []
    for section in range(200):
        lines += [f"## Section {section}", ""]
        for fence in range(3):
            language = languages[(section * 3 + fence) % len(languages)]
            lines += [f"Example {fence} shows *some* `code`, with a [link](page{section}.md).", ""]
            lines += [f"```{language}", *TWO_LINES[language][1].split("\n"), "```", ""]
        lines += ["- That closes the **whole** section.", ""]
    return Source(setting.write("fences.md", "\n".join(lines) + "\n"), "markdown")
