# Sourced by the other scripts: installs what is missing, and builds. All that it prints goes to standard error.
# LIMN_RUNTIME=current builds against tree-sitter's current runtime, in a folder of its own.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.build/tools

# pip only fills folders of the build here, whatever the user's settings say about where it installs.
export PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 PIP_REQUIRE_VENV=0

progress() { printf 'limn: %s\n' "$*" >&2; }

fail() {
  progress "$@"
  exit 1
}

# Chooses the runtime, and with it the build folder and the path of the binary.
use_runtime() {
  runtime=$1
  case $runtime in
    system) build=$root/.build ;;
    current) build=$root/.build/current ;;
    *) fail "LIMN_RUNTIME is 'system' or 'current', not '$runtime'" ;;
  esac
  limn=$build/release/limn
}
use_runtime "${LIMN_RUNTIME:-system}"

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() sudo=()
  command -v dpkg-query >/dev/null || {
    progress "This is not Debian, so make sure that you have the like of: $*"
    return
  }
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    sudo=(sudo)
    { command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 2 ]] && sudo -v; }; }; } ||
      fail "Run this as root, and try again: apt-get update && apt-get install ${missing[*]}"
  fi
  progress "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2 </dev/null || progress "The package lists could not be updated"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >&2 </dev/null
}

need_pip() { python3 -m pip --version >/dev/null 2>&1 || need_packages python3-pip; }

# need_python_tools FOLDER REQUIREMENT...: installs Python packages under the tools folder.
need_python_tools() {
  local folder=$tools/$1
  shift
  [[ $(cat "$folder/.installed" 2>/dev/null) == "$*" ]] && return
  need_pip
  progress "Installing $*"
  rm -rf "$folder"
  python3 -m pip install --quiet --root-user-action=ignore --disable-pip-version-check --no-warn-conflicts \
    --target "$folder" "$@" >&2
  echo "$*" >"$folder/.installed"
}

# The Python packages that the tests of bindings/python and the check of the wheel build their sites with.
site_packages=(Sphinx==9.0.4 furo==2025.12.19 mkdocs==1.6.1 mkdocs-material==9.8.3 Markdown==3.11.5
  pymdown-extensions==14.1 Pygments==2.21.1)

# Installs those, with their types and the test runner, as $tools/sites.
need_site_tools() {
  need_python_tools sites "${site_packages[@]}" pytest==9.2.0 types-Pygments==2.21.0.20261216 \
    types-Markdown==3.11.4.20261223
}

# install_from_conda NAME VERSION: makes the environment $tools/NAME-VERSION, with that package of conda-forge.
install_from_conda() {
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "This needs $1 $2. Install micromamba, which then fetches it from conda-forge."
  progress "Installing $1 $2"
  "$conda" create --quiet --yes --prefix "$tools/$1-$2" --override-channels --channel conda-forge "$1=$2" >&2 </dev/null
}

# need_conda_tool NAME VERSION [PACKAGE]: installs a program from conda-forge, unless PATH has that version, and puts it
# in PATH.
need_conda_tool() {
  local package=${3:-$1}
  local folder=$tools/$package-$2
  if [[ ! -x $folder/bin/$1 ]]; then
    if "$1" --version 2>/dev/null | grep -qF "$2"; then return; fi
    install_from_conda "$package" "$2"
  fi
  mkdir -p "$tools/bin"
  ln -sf "$folder/bin/$1" "$tools/bin/$1"
  PATH=$tools/bin:$PATH
}

# Unpacks the real files in Pygments' source package, as $tools/pygments-examples/LANGUAGE/FILE.
need_pygments_examples() {
  local version=2.19.2 hash=636cb2477cec7f8952536970bc533bc43743542f70392ae026374600add5b887
  local folder=$tools/pygments-examples download=$tools/pygments-download
  [[ $(cat "$folder/.installed" 2>/dev/null) == "$version" ]] && return
  need_pip
  progress "Fetching the example files of Pygments $version"
  rm -rf "$folder" "$download"
  mkdir -p "$folder" "$download"
  echo "pygments==$version --hash=sha256:$hash" >"$download/requirements.txt"
  python3 -m pip download --quiet --disable-pip-version-check --no-deps --no-binary pygments --require-hashes \
    --dest "$download" --requirement "$download/requirements.txt" >&2
  # Beside each example lies a file with the tokens that Pygments expects, which is of no use here.
  tar -xzf "$download/pygments-$version.tar.gz" -C "$folder" --no-same-owner --strip-components=3 \
    --exclude='*.output' "pygments-$version/tests/examplefiles"
  rm -rf "$download"
  echo "$version" >"$folder/.installed"
}

# need_unpacked PACKAGE: unpacks a Debian package as $tools/debian/PACKAGE, without installing it or what it depends on.
need_unpacked() {
  local folder=$tools/debian/$1 download=$tools/debian/$1-download
  [[ -f $folder/.installed ]] && return
  command -v apt-get >/dev/null ||
    fail "This is not Debian, so unpack Debian 12's $1 into $folder, and make an empty file .installed there"
  progress "Fetching $1"
  rm -rf "$folder" "$download"
  mkdir -p "$folder" "$download/lists/partial"
  # The system's package lists may be empty or old. Lists of apt's own for this download need no root.
  local apt=(apt-get -qq -o Dir::State::Lists="$download/lists" -o Dir::Cache="$download")
  (cd "$download" && { apt-get -qq download "$1" 2>/dev/null || { "${apt[@]}" update && "${apt[@]}" download "$1"; }; }) \
    >&2 </dev/null || fail "Debian's $1 could not be fetched"
  dpkg -x "$download"/*.deb "$folder"
  rm -rf "$download"
  touch "$folder/.installed"
}

# Debian's binary packages hold no Swift or Kotlin sources to speak of, but the source package of FlatBuffers does.
# apt gets lists of its own for this, so the system's settings stay as they are.
need_flatbuffers_sources() {
  local folder=$tools/flatbuffers download=$tools/flatbuffers-download
  [[ -f $folder/.installed ]] && return
  command -v apt-get >/dev/null || {
    progress "This is not Debian, so unpack the sources of FlatBuffers 2.0.8 into $folder"
    return
  }
  progress "Fetching the sources of FlatBuffers"
  rm -rf "$folder" "$download"
  mkdir -p "$folder" "$download/lists/partial"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main" \
    >"$download/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$download/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$download/lists" -o Dir::Cache="$download")
  (cd "$download" && "${apt[@]}" update && "${apt[@]}" source --download-only flatbuffers) >&2 </dev/null
  tar -xf "$download"/flatbuffers_*.orig.tar.* -C "$folder" --no-same-owner --strip-components=1
  rm -rf "$download"
  touch "$folder/.installed"
}

# For tests, $tools/linguist-original gets Linguist's own files: grammars/SCOPE.json and languages.json.
need_linguist_originals() {
  local folder=$tools/linguist-original gem
  [[ -f $folder/languages.json ]] && return
  need_unpacked ruby-github-linguist
  gem=$(cd "$tools" && find debian/ruby-github-linguist -type d -path '*/gems/github-linguist-*' -prune -print -quit)
  mkdir -p "$folder"
  ln -sfn "../$gem/grammars" "../$gem/lib/linguist/languages.json" "$folder/"
}

# For tests, $tools/vscode gets `app`, which is VS Code, and the `node` that runs it. It also gets VS Code's grammars and
# languages, laid out as Linguist's are.
need_vscode() {
  local version=4.114.0 folder=$tools/vscode
  [[ -x $folder/node && $(cat "$folder/.installed" 2>/dev/null) == "$version" ]] && return
  [[ -x $tools/code-server-$version/bin/code-server ]] || install_from_conda code-server "$version"
  command -v python3 >/dev/null || need_packages python3
  rm -rf "$folder"
  mkdir -p "$folder"
  ln -s "../code-server-$version/share/code-server/lib/vscode" "$folder/app"
  ln -s "../code-server-$version/bin/node" "$folder/node"
  python3 "$root/scripts/vscode/collect_grammars.py" "$folder/app" "$folder"
  echo "$version" >"$folder/.installed"
}

# The makers' Python package holds the runtime's source.
need_current_runtime() {
  local version=0.26.1 hash=9919cbaf02d17fa9a4cd0e6da496aecf901b758e6eacf122eee393e3ef08aacd
  local folder=$build/runtime
  local source=$folder/tree_sitter-$version/tree_sitter/core/lib
  grep -qsx "Version: $version" "$folder/tree-sitter.pc" && return
  need_pip
  progress "Building tree-sitter $version"
  mkdir -p "$folder"
  echo "tree-sitter==$version --hash=sha256:$hash" >"$folder/requirements.txt"
  python3 -m pip download --quiet --disable-pip-version-check --no-deps --no-binary tree-sitter --require-hashes \
    --dest "$folder" --requirement "$folder/requirements.txt" >&2
  tar -xzf "$folder/tree_sitter-$version.tar.gz" -C "$folder"
  cc -O3 -DNDEBUG -std=c11 -fPIC -fvisibility=hidden -DTREE_SITTER_HIDE_SYMBOLS -D_POSIX_C_SOURCE=200112L \
    -D_DEFAULT_SOURCE -I"$source/include" -I"$source/src" -c "$source/src/lib.c" -o "$folder/lib.o"
  ar rcs "$folder/libtree-sitter.a" "$folder/lib.o"
  cp "$folder/tree_sitter-$version/LICENSE" "$folder/LICENSE"
  describe_runtime "$version" "-I${source// /\\ }/include"
}

# Its archive, if there is one: tree-sitter is a twentieth faster when it calls itself directly.
need_system_runtime() {
  local archive
  need_packages libtree-sitter-dev
  archive=$(cc -print-file-name=libtree-sitter.a)
  [[ -f $archive && ! -f $build/runtime/tree-sitter.pc ]] || return 0
  mkdir -p "$build/runtime"
  ln -sf "$archive" "$build/runtime/"
  describe_runtime "$(pkg-config --modversion tree-sitter)" "$(pkg-config --cflags tree-sitter)"
}

# describe_library NAME VERSION LINKER_FLAGS COMPILER_FLAGS: writes what SwiftPM reads in place of the system's own file.
describe_library() {
  mkdir -p "$build/runtime"
  printf 'Name: %s\nDescription: for limn\nVersion: %s\nLibs: %s\nCflags: %s\n' "$@" >"$build/runtime/$1.pc"
}

# describe_runtime VERSION FLAGS: has pkg-config name the archive in the runtime's folder.
describe_runtime() { describe_library tree-sitter "$1" "-L${build// /\\ }/runtime -ltree-sitter" "$2"; }

# Debian's .pc files name the system's library folder, and SwiftPM gives that to the linker in any order. The linker could
# then find shared libraries before limn's archives. So limn writes its own files from pkg-config, which omits the folder.
describe_other_libraries() {
  local name
  for name in libpcre2-8 yaml-0.1; do
    [[ -f $build/runtime/$name.pc ]] && continue
    describe_library "$name" "$(pkg-config --modversion $name)" "$(pkg-config --libs $name)" "$(pkg-config --cflags $name)"
  done
}

# Runs a SwiftPM command for the chosen runtime, with warnings as errors in CI.
swift_package() {
  local command=$1
  shift
  PKG_CONFIG_PATH=$build/runtime${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} \
    swift "$command" --package-path "$root" --scratch-path "$build" ${LIMN_STRICT:+-Xswiftc -warnings-as-errors} "$@" </dev/null
}

need_libraries() {
  command -v swift >/dev/null || fail "This needs Swift 6.2 or later in PATH: see swift.org/install"
  need_packages gcc libc6-dev pkg-config libpcre2-dev libonig5 libyaml-dev
  if [[ $runtime == system ]]; then need_system_runtime; else need_current_runtime; fi
  describe_other_libraries
}

# Swift's runtime needs the C++ library, and loading that takes a tenth of a short run. Only the installer needs libyaml.
# The linker finds these archives before the shared libraries.
link_statically() {
  local name archive
  mkdir -p "$build/static"
  for name in libstdc++.a libyaml.a; do
    archive=$(cc -print-file-name=$name)
    if [[ -f $archive ]]; then ln -sf "$archive" "$build/static/"; fi
  done
}

is_built() {
  [[ -x $limn && -f $build/built ]] &&
    [[ -z $(find "$root/Package.swift" "$root/Sources" "$root/queries" -newer "$build/built" -print -quit) ]]
}

# Linguist's set is packed by limn's own code, so the grammars are installed again when that code has changed.
has_grammars() {
  local makers=("$root"/Sources/{Base/Resources/grammars,Products/Installer,Highlighting/TextMate/{Grammars,Patterns}})
  makers+=("$root"/Sources/Highlighting/Languages/Detection/{Classifier,DetectionFile,ExtensionRules}.swift)
  [[ -f $build/grammars-installed ]] &&
    [[ -z $(find "${makers[@]}" -type f -newer "$build/grammars-installed" -print -quit) ]]
}

# Where the binary looks for the grammars that come with it.
bundled_grammars() { echo "$(cd "$build/release" && pwd -P)/../lib/limn/grammars"; }

# Leaves a release binary at $limn. Fails if it has no grammars; the binary then still works, with its lexer.
need_release() {
  is_built && has_grammars && return
  mkdir -p "$build"
  # Two scripts may start at once.
  exec 9>"$build/setup.lock"
  if command -v flock >/dev/null; then flock 9; fi
  if ! is_built; then
    need_libraries
    progress "Building for release; the first time takes a few minutes"
    touch "$build/building"
    link_statically
    swift_package build --configuration release --static-swift-stdlib --disable-local-rpath --product limn \
      -Xlinker -L"$build/static" >&2 || fail "The build failed"
    mv "$build/building" "$build/built"
  fi
  if ! has_grammars; then
    (need_pip) && "$limn" grammars install --all --into "$(bundled_grammars)" </dev/null &&
      touch "$build/grammars-installed"
  fi
  exec 9>&-
  has_grammars
}
