import TestSupport
import Testing

@Suite struct PagerCommandTests {
  private static let repository = """
    git init -q && git config user.name Test && git config user.email test@example.org
    { echo "s = '''"; seq 9; echo 'if old'; seq 9; echo "'''"; } >a.py && git add a.py && git commit -qm One
    sed -i s/old/new/ a.py

    """
  private let stringOnAdded = "\u{1B}[0;38;5;150;48;5;22mif "

  /// Runs a command with a terminal as its input and output.
  private func onTerminal(_ command: String) -> String { "script -qec '\(command)' /dev/null </dev/null" }

  @Test func hunkInsideAStringIsRightInTheWorkingTreeAndInALog() throws {
    let scratch = try Scratch()
    let unstaged = try scratch.run(Self.repository + "git diff --color | limn pager --color always")
    #expect(unstaged.output.contains(stringOnAdded))
    let log = try scratch.run("git commit -qam Two; git log -p | limn pager --color always")
    #expect(log.output.contains(stringOnAdded))
    #expect(try scratch.run("cmp <(git log -p --color --stat | limn pager) <(git log -p --stat)").status == 0)
  }

  @Test func patchOutsideARepositoryGivesNoError() throws {
    let script = Self.repository + "git diff >patch; rm -rf .git; GIT_DIR=none limn pager --color always <patch"
    let result = try Scratch().run(script)
    #expect(result.status == 0 && result.errors == "" && result.output.contains("48;5;22m"))
  }

  @Test func gitAddTakesTheFilteredHunk() throws {
    let add =
      "git config interactive.diffFilter 'limn pager --color always'; echo y | script -qec 'git add -p' /dev/null"
    let result = try Scratch().run(Self.repository + add + "; git diff --cached --name-only")
    #expect(result.output.contains(stringOnAdded) && result.output.hasSuffix("a.py\n") && result.errors == "")
  }

  @Test func pagerStartsOnlyOnATerminal() throws {
    let scratch = try Scratch(["a.txt": "text\n"])
    let pager = "export LIMN_PAGER='sed s/^/paged:/' PAGER=false; "
    #expect(try scratch.run(pager + "limn pager <a.txt").output == "text\n")
    #expect(try scratch.run(pager + onTerminal("limn pager <a.txt")).output == "paged:text\r\n")
    let missing = try scratch.run("LIMN_PAGER=no-such-pager " + onTerminal("limn pager <a.txt"))
    #expect(missing.status == 1 && missing.output.contains("the pager was not found"))
  }

  @Test func limnAsThePagerOfAllProgramsDoesNotStartItself() throws {
    let scratch = try Scratch(["a.txt": "text\n", "bin/less": "#!/bin/sh\necho \"less $*\"; cat\n"])
    let script = "chmod +x bin/less; unset LESS LIMN_PAGER; PATH=bin:$PATH PAGER='limn pager' "
    #expect(try scratch.run(script + onTerminal("limn pager <a.txt")).output == "less -RFX\r\ntext\r\n")
  }

  @Test func outputComesBeforeTheInputEndsAndStopsWithItsReader() throws {
    let script = """
      mkfifo input; exec 3<>input; printf '@@ -1 +1 @@\\n-a\\n+b\\n' >&3
      timeout 60 limn pager <input | head -3; echo "${PIPESTATUS[0]}"
      """
    #expect(try Scratch().run(script).output == "@@ -1 +1 @@\n-a\n+b\n0\n")
  }
}
