import JSON
import TestSupport
import Testing

@Suite struct HighlightCommandTests {
  private func objects(_ output: String) throws -> [JSON] {
    try output.split(separator: "\n").map { try JSON.decode(JSON.self, from: Array($0.utf8)) }
  }

  private func tokens(of bytes: [UInt8], _ options: String = "") throws -> [JSON] {
    let scratch = try Scratch()
    try scratch.write("a.py", bytes)
    return try #require(
      objects(scratch.run("limn highlight --format=json \(options) a.py").output).first?["tokens"]?.elements)
  }

  private func paths(_ scratch: Scratch, _ script: String) throws -> [String] {
    try objects(scratch.run(script).output).compactMap { $0["path"]?.string }
  }

  @Test func byteOrderMarkCountsButIsNotColoured() throws {
    let first = try tokens(of: Array("\u{FEFF}import os".utf8)).first
    #expect(
      first == ["column": 1, "end": 9, "endColumn": 7, "endLine": 1, "line": 1, "name": "keyword.import", "start": 3])
  }

  @Test func everyEncodingGivesTheTokensOfTheCleanFile() throws {
    let text = "s = 'Ċ' # é\nx = 1"
    let clean = try tokens(of: Array(text.utf8))
    let littleEndian = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    #expect(try tokens(of: [0xFF, 0xFE] + littleEndian) == clean)
    #expect(try tokens(of: [0xFE, 0xFF] + text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }) == clean)
    #expect(try tokens(of: littleEndian, "--encoding UTF-16LE") == clean)
    #expect(try tokens(of: Array("s = 'Ċ' # ".utf8) + [0xE9] + Array("\nx = 1".utf8)) == clean)
  }

  @Test func strayBytesAreReadAsWindows1252() throws {
    #expect(try Scratch().run(#"printf '# caf\xe9 \x80 é\r\n' | limn highlight -l py"#).output == "# café € é\r\n")
  }

  @Test func controlCharactersInTextAndNamesAreMadeVisible() throws {
    let result = try Scratch(["a\u{1B}[2J.txt": "x\u{1B}[1m\u{9B}\u{202E}\n", "b.txt": ""]).run(
      "limn highlight --color always *.txt $'\\e'")
    #expect(
      result.output == "\u{1B}[1m==> a␛[2J.txt <==\u{1B}[0m\nx␛[1m<U+009B><U+202E>\n\n\u{1B}[1m==> b.txt <==\u{1B}[0m\n"
    )
    #expect(result.errors == "limn: ␛: No such file or directory\n")
  }

  @Test func nameThatIsNotUTF8CanBeRead() throws {
    #expect(
      try paths(Scratch(), #"mkdir d; echo 1 >$'d/\xe9.py'; limn highlight -f json d d/*"#) == [
        "d/\u{FFFD}.py", "d/\u{FFFD}.py",
      ])
  }

  @Test func failingFilesAreNamedAndTheRestGoOn() throws {
    let result = try Scratch(["a.py": "1", "b.bin": "a\0b", "c.py": ""]).run(
      "limn highlight -f json missing.py b.bin a.py c.py")
    #expect(try result.status == 1 && objects(result.output).map { $0["tokens"]?.elements?.count } == [1, 0])
    #expect(
      result.errors.contains("missing.py: No such file") && result.errors.contains("b.bin: this is a binary file"))
  }

  @Test func outputKeepsTheOrderGiven() throws {
    let names = (0..<40).map { "f\(39 - $0) x.py" }
    let scratch = try Scratch(
      Dictionary(
        uniqueKeysWithValues: names.enumerated().map { ($1, String(repeating: "x = 1\n", count: $0 % 3 * 50)) }))
    try scratch.write("list", Array(names.joined(separator: "\0").utf8))
    #expect(try paths(scratch, "limn highlight -f json --jobs 4 --files-from list") == names)
  }

  @Test func folderHonoursGitignore() throws {
    let kept = ["src/.gitignore", "src/a.py", "src/keep.log", "src/sub/build", "src/sub/top.py"]
    let ignored = ["src/x.log", "src/build/a.py", "src/top.py", "src/sub/deep/gen/a.py", "src/b1.py", ".git/config"]
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: (kept + ignored).map { ($0, "") }))
    try scratch.write(".gitignore", Array("*.log\r\nbuild/\n# comment\nsrc/**/gen\n".utf8))
    try scratch.write("src/.gitignore", Array("!keep.log\n/top.py\nb[0-9].py  \n".utf8))
    try scratch.write("src/image.png", [0x89, 0])
    #expect(try paths(scratch, "ln -s .. src/loop; mkfifo src/pipe; limn highlight -f json src") == kept)
  }

  @Test func outputFolderMirrorsTheTreeAndOverwritesNoInput() throws {
    let scratch = try Scratch(["a/x.py": "1", "b/x.py": "2", "b/x.py.html": "mine"])
    #expect(
      try scratch.run("limn highlight -f html -o out a/x.py b/x.py a/../a/x.py && find out -type f | sort").output
        == "out/a/x.py.html\nout/b/x.py.html\n")
    let refused = try scratch.run("limn highlight -f html -o b b/x.py b/x.py.html")
    #expect(
      try refused.status == 1 && refused.errors.contains("would overwrite the input")
        && scratch.read("b/x.py.html") == "mine")
  }

  @Test func closedPipeEndsItQuietly() throws {
    let result = try Scratch().run("seq 200000 | limn highlight | head -1; echo ${PIPESTATUS[1]}")
    #expect(result.output == "1\n0\n" && result.errors == "")
  }

  @Test func streamColoursALineBeforeTheNextComes() throws {
    let script = """
      coproc limn highlight --stream -l c --color always --color-depth 16
      for line in '/* a' 'b */'; do echo "$line" >&"${COPROC[1]}"; read -r -t 60 -u "${COPROC[0]}"; echo "$REPLY"; done
      """
    #expect(try Scratch().run(script).output == "\u{1B}[3;90m/* a\u{1B}[0m\n\u{1B}[3;90mb */\u{1B}[0m\n")
  }

  @Test(arguments: [
    #"{"a": "open"#, #"{"a": "open\"#, #"{"a": [{"#, #"{"a": 1, /* open"#, "/*", "Accept: */*\nHost: a",
  ])
  func badLineInAStreamOfJSONColoursNoOther(badLine: String) throws {
    for rest in ["{\"b\": [1, null]}\n", "[true]\n", "42\n", "\"b\"\n", "{\n  /* b\n  \"c\" */\n  \"d\": 1.5\n}\n"] {
      let scratch = try Scratch(["good": rest, "bad": badLine + "\n" + rest])
      let stream = "limn highlight --stream -l json --color always"
      let alone = try scratch.run("\(stream) < good").output
      let afterBadLine = try scratch.run("\(stream) < bad").output
      #expect(alone.contains("\u{1B}[") && afterBadLine.hasSuffix("\n" + alone), "\(afterBadLine)")
    }
  }

  @Test(arguments: [("", ""), ("--color always", "[38;5;"), ("--color always --color-depth true", "[38;2;")])
  func pipeIsPlainUnlessForced(options: String, code: String) throws {
    let output = try Scratch().run("echo 1 | limn highlight -l py \(options)").output
    #expect(code.isEmpty ? output == "1\n" : output.hasPrefix("\u{1B}" + code))
  }

  @Test(arguments: [
    ("highlight --langauge c", "Did you mean '--language'?"), ("highlight -l pyhton", "Did you mean 'python'?"),
    ("highlight --theme drak", "Did you mean 'dark'?"), ("higlight", "Did you mean 'highlight'?"),
    ("highlight --jobs 0", "from 1 to"), ("highlight -l ''", "needs a value"),
    ("highlight --lines 9:3", "lines counted from 1"), ("highlight --format", "needs a value"),
    ("highlight --encoding x", "no encoding"),
  ]) func wrongCallEndsWithStatusTwo(call: String, hint: String) throws {
    let result = try Scratch().run("limn \(call)")
    #expect(result.status == 2 && result.output == "" && result.errors.contains(hint), "\(result.errors)")
  }

  @Test func configurationGivesDefaultsThatFlagsOverride() throws {
    let scratch = try Scratch([
      ".config/limn/config.json": #"{"format": 1, "highlight": {"line-numbers": true, "tab-width": 2}}"#, "-a": "\tx\n",
    ])
    #expect(
      try scratch.run("limn highlight -- -a; limn highlight --no-line-numbers --tab-width=1 -- -a").output
        == "  1 │   x\n x\n")
  }

  @Test(arguments: [
    (
      "// Mine.\n{\"theme\": \"light\" \"a\": 1}", "config.json: not valid JSON: line 2, column 19: expected ',' or '}'"
    ),
    (#"{"them": "light"}"#, "there is no setting 'them'. Did you mean 'theme'?"), (#"{"format": 2}"#, "upgrade limn"),
  ]) func mistakeInTheConfigurationIsNamed(text: String, message: String) throws {
    let result = try Scratch([".config/limn/config.json": text]).run("echo 1 | limn highlight")
    #expect(result.status == 1 && result.errors.contains(message), "\(result.errors)")
  }

  @Test func helpManualAndCompletionsKnowTheSameOptions() throws {
    let script = """
      limn highlight --help | grep -c -e '^ *-o, --output-dir DIR'; limn manual | grep -c 'output.-dir DIR'
      source <(limn completions bash)
      COMP_WORDS=(limn highlight --output); COMP_CWORD=2; _limn; echo "${COMPREPLY[@]}"
      COMP_WORDS=(limn highlight -l haske); COMP_CWORD=3; _limn; echo "${COMPREPLY[@]}"
      limn completions zsh | zsh -n && fish --no-config -c 'limn completions fish | source; complete -C "limn highlight --theme hi"'
      """
    #expect(try Scratch().run(script).output == "1\n1\n--output-dir\nhaskell\nhigh-contrast\tA theme's name or file\n")
  }
}
