import JSON
import Platform
import TestSupport
import Testing

/// Inputs and settings that must work as their user means them, or else be named on standard error.
@Suite struct SurpriseTests {
  @Test(arguments: ["UTF-16LE", "utf-16le", "UCS-2LE"])
  func loneSurrogateCostsOneCharacter(encoding: String) throws {
    let result = try Scratch().run(#"printf 'a\0\0\xd8b\0c\0' | limn highlight --encoding \#(encoding)"#)
    #expect(result.output == "a\u{FFFD}bc")
  }

  @Test func badUnitOfUTF32CostsOneCharacter() throws {
    let result = try Scratch().run(#"printf 'a\0\0\0\xff\xff\xff\xffb\0\0\0' | limn highlight --encoding UTF-32LE"#)
    #expect(result.output == "a\u{FFFD}b")
  }

  @Test func misspeltThemeWorksWithAWarning() throws {
    let styles = #"{"keywords": "red", "variable.paramter": "red", "keyword.mine": "red", "string": "red"}"#
    let scratch = try Scratch(["t.json": #"{"format": 1, "colours": {}, "styles": \#(styles)}"#])
    let result = try scratch.run("echo 1 | limn highlight -t t.json")
    #expect(result.status == 0 && result.output == "1\n")
    #expect(
      result.errors.split(separator: "\n").sorted() == [
        "limn: t.json: a theme has no 'colours'. Did you mean 'colors'?",
        "limn: t.json: no built-in token is named 'keywords'. Did you mean 'keyword'?",
        "limn: t.json: no built-in token is named 'variable.paramter'. Did you mean 'variable.parameter'?",
      ])
  }

  @Test func tildeInSettingsIsTheHomeFolder() throws {
    let scratch = try Scratch([
      "base.json": #"{"format": 1, "styles": {"number": "red"}}"#, "work/a.py": "1",
      "x.json": #"{"format": 1, "extends": "~/base.json"}"#,
      ".config/limn/config.json": #"{"theme": "~/x.json", "highlight": {"output-dir": "~/out"}}"#,
    ])
    let result = try scratch.run("cd work && limn highlight --color always a.py && cat ../out/a.py.ansi")
    #expect(result.output == "\u{1B}[31m1\u{1B}[0m")
  }

  @Test(arguments: ["config.json", "themes/dark.json", "queries/python/language.limn", "queries/python/highlights.scm"])
  func pipeAsAUsersFileIsRefused(name: String) throws {
    let path = ".config/limn/\(name)"
    let script = "mkdir -p $(dirname \(path)); mkfifo \(path); echo 1 | timeout 60 limn highlight -l py --color always"
    let result = try Scratch().run(script)
    #expect(result.errors.contains("\(name): this is a pipe or a device, and not a regular file"))
  }

  @Test func themeCanComeFromTheShellsOwnPipe() throws {
    let script =
      #"echo 1 | limn highlight -l py --color always -t <(echo '{"format": 1, "styles": {"number": "red"}}')"#
    #expect(try Scratch().run(script).output == "\u{1B}[31m1\u{1B}[0m\n")
  }

  @Test func nulDoesNotCutAPathShort() throws {
    let scratch = try Scratch([
      "x.json": #"{"format": 1}"#, ".config/limn/config.json": #"{"theme": "./x.json\u0000.bak"}"#,
    ])
    #expect(try scratch.run("echo | limn highlight").errors.contains("./x.json␀.bak: a path cannot hold a NUL"))
    #expect(Files.exists(scratch.path) && !Files.exists(scratch.path + "\0more"))
  }

  @Test func jobsFollowTheCoresThatAreAllowed() throws {
    let allowed = try Scratch().run("env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc").output
    #expect(allowed == "\(ThisProcess.coreCount)\n")
    // Each job has a worker, so with one core there is one while limn waits for its second input.
    let script = """
      mkfifo late; core=$(taskset -cp $$ | grep -o '[0-9]*$')
      taskset -c "$core" limn highlight -f json -l py a.py late >/dev/null &
      exec 3>late; ls /proc/$!/task | wc -l; exec 3>&-; wait
      """
    #expect(try Scratch(["a.py": "1"]).run(script).output == "1\n")
  }

  @Test(arguments: 0..<6)
  func foldersAreReadAsGitReadsThem(seed: Int) throws {
    var random = Random(seed: seed)
    let parts = [
      "a", "b", "1", "?", "*", "[[:digit:]]", "[![:alpha:]]", #"[\]]"#, "[]a]", "[b-a]", "[a-]", "[[:no:]]", "[",
      #"\ "#,
      "é", "??", #"[a\-1]"#, #"\"#, "[[:a]",
    ]
    let names = ["a", "b", "1", "a1", "]", "-", "é", "[", "a ", "ab"]
    var files: [String: String] = [:]
    for folder in 0..<25 {
      let rules = (0..<3).map { _ in
        let start = random.pick(["", "", "", "!", "/", "d/", "**/", "***/", "d/***/"])
        let name = (0...random.below(2)).map { _ in random.pick(parts) }.joined()
        return random.oneIn(12) ? "d/***" : start + name + random.pick(["", "", "", " ", "/"])
      }
      files["\(folder)/.gitignore"] = rules.joined(separator: "\n")
      for name in names {
        for depth in ["", "d/", "d/e/"] { files["\(folder)/\(depth)\(name)"] = "" }
      }
    }
    let scratch = try Scratch(files)
    let listed = try scratch.run("git init -q && git ls-files -z --others --exclude-standard").output
    let found = try scratch.run("limn highlight -f json -l plaintext .").output.split(separator: "\n")
      .compactMap { try JSON.decode(JSON.self, from: Array($0.utf8))["path"]?.string?.dropFirst(2) }
    #expect(Set(found).symmetricDifference(listed.split(separator: "\0")) == [])
    #expect(found.count < files.count)
  }

  @Test func latexStaysWithinTeXsLimitsAndItsFonts() throws {
    let scratch = try Scratch(["a.py": "\u{C}\u{1C}\nx = [" + String(repeating: "1, \"é\", ", count: 3500) + "]\n"])
    let lines = try scratch.run("limn highlight -f latex -m 2 a.py").output.split(separator: "\n")
    #expect(lines[1] == #"^L^\char92{}"#)
    #expect(lines.count > 28 && lines.allSatisfy { $0.utf8.count < 100_000 })
    #expect(
      lines.allSatisfy { line in line.count { $0 == "{" } == line.count { $0 == "}" } || line.hasPrefix(#"\begin"#) })
  }
}
