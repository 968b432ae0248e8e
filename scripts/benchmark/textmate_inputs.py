"""Real files in five languages that limn colours with TextMate grammars. scripts/bench unpacks their packages."""

import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .inputs import Source
from .setting import Failure, Setting

# Every file is cut to this size, so that starting weighs the same in each language.
FILE_BYTES = 200_000


@dataclass(frozen=True)
class Language:
    name: str
    scope: str
    # bat knows the language by the extension of this name.
    file_name: str
    # Reads the real text from the folder of unpacked packages.
    read: Callable[[Path], bytes]
    line: str

    def large(self, setting: Setting) -> Source:
        content = self.read(setting.tools / "debian")
        if len(content) < FILE_BYTES:
            raise Failure(f"{self.file_name} has only {len(content)} bytes, and {FILE_BYTES} are needed")
        text = content[: content.rindex(b"\n", 0, FILE_BYTES) + 1].decode(errors="replace")
        return Source(setting.write(self.file_name, text), self.name)

    def one_line(self, setting: Setting) -> Source:
        return Source(setting.write(f"line{Path(self.file_name).suffix}", self.line + "\n"), self.name)


def _find(packages: Path, pattern: str) -> list[Path]:
    if paths := sorted(packages.glob(pattern)):
        return paths
    raise Failure(f"there is no {packages / pattern}; scripts/bench fetches it")


def _perl(packages: Path) -> bytes:
    return _find(packages, "perl-modules-5.36/usr/share/perl/*/perl5db.pl")[0].read_bytes()


def _erlang(packages: Path) -> bytes:
    return _find(packages, "erlang-src/usr/lib/erlang/lib/asn1-*/src/asn1ct_check.erl")[0].read_bytes()


def _ocaml(packages: Path) -> bytes:
    """Debian's archive holds the makers' archive, which holds the file."""
    with tarfile.open(_find(packages, "ocaml-source/usr/src/ocaml-source-*.tar")[0]) as outer:
        inner_file = outer.extractfile("ocaml-4.13.1/ocaml_4.13.1.orig.tar.gz")
        with tarfile.open(fileobj=inner_file) as inner:
            for member in inner:
                if member.name.endswith("/typing/typecore.ml") and (file := inner.extractfile(member)):
                    return file.read()
    raise Failure("the sources of OCaml have no typing/typecore.ml")


def _r(packages: Path) -> bytes:
    """Debian's R packages hold their functions compiled, so their example scripts are joined."""
    paths = _find(packages, "r-cran-mass/usr/lib/R/library/MASS/scripts/*.R")
    paths += _find(packages, "r-cran-survival/usr/lib/R/library/survival/doc/*.R")
    return b"".join(path.read_bytes() for path in paths)


def _clojure(packages: Path) -> bytes:
    with zipfile.ZipFile(_find(packages, "libclojure-java/usr/share/java/clojure-1.*.jar")[0]) as jar:
        return jar.read("clojure/core.clj")


LANGUAGES = [
    Language("perl", "source.perl", "perl5db.pl", _perl, 'my $name = "world"; print "Hello, $name\\n";'),
    Language("erlang", "source.erlang", "asn1ct_check.erl", _erlang, 'greet(Name) -> io:format("Hi ~s~n", [Name]).'),
    Language("ocaml", "source.ocaml", "typecore.ml", _ocaml, 'let greet name = print_endline ("Hello, " ^ name)'),
    Language("r", "source.r", "examples.R", _r, 'greet <- function(name) paste("Hello,", name)'),
    Language("clojure", "source.clojure", "core.clj", _clojure, '(defn greet [name] (println "Hello," name))'),
]
