import JSON
import JSONRPC
import Platform
import Replay
import TestSupport
import Testing

@Suite struct PressureTests {
  /// Writes without reading, until all is written or the daemon takes no more. Returns what is left.
  private func push(_ bytes: [UInt8], to session: Session, patience: Duration) throws -> [UInt8] {
    var rest = bytes[...]
    let channel = session.server.process.channel
    while !rest.isEmpty, Watch.wait(for: [Watch(channel, writing: true)], until: currentInstant() + patience) == [true]
    {
      rest.removeFirst(try channel.write(some: rest))
    }
    return Array(rest)
  }

  private func requests(_ count: Int, _ method: String, padding: Int = 0) -> [UInt8] {
    let params: JSON = ["textDocument": ["uri": "a.txt"], "padding": .string(String(repeating: " ", count: padding))]
    return (0..<count).flatMap { Framer.frame(JSON.request(.string("r\($0)"), method, params).bytes) }
  }

  @Test func clientThatWritesAllBeforeItReadsGetsEveryAnswer() throws {
    let session = try Session(limits: ["backlogBytes": 2_000_000])
    session.open("a.txt", String(repeating: "x", count: 50_000))
    _ = try session.status()
    // Far more than a pipe holds, in both directions.
    #expect(try push(requests(200, "limn/text", padding: 8000), to: session, patience: .seconds(100)).isEmpty)
    for number in 0..<200 {
      try #require(session.server.response(to: "r\(number)")["result"]?["text"]?.string?.utf8.count == 50_000)
    }
  }

  @Test func clientThatStopsReadingMeetsBoundedMemory() throws {
    let session = try Session(limits: ["backlogBytes": 2_000_000])
    session.open("a.txt", String(repeating: "x", count: 1_000_000))
    _ = try session.status()
    let before = try session.figure("VmHWM")
    #expect(try !push(requests(1000, "limn/text", padding: 4000), to: session, patience: .seconds(2)).isEmpty)
    // The answers to what it took in would be 500 MB.
    #expect(try session.figure("VmHWM") - before < 30_000)
    #expect(try session.server.response(to: "r5")["result"] != nil)
  }

  @Test func waitingRequestsAreNotAnsweredIntoAFullBacklog() throws {
    let editor = try Editor("x = 1", "python", capabilities: [:], options: ["limits": ["backlogBytes": 2048]])
    editor.server.measureBacklog { [unowned editor] in 1024 * editor.inbox.count }
    let ids = (0..<5).map { _ in editor.begin("textDocument/semanticTokens/full") }
    repeat { while editor.server.work() {} } while editor.workers.finishJobs()
    #expect(editor.inbox.count == 2 && editor.server.nextDeadline == nil)
    #expect(ids.prefix(2).allSatisfy { editor.response($0)?["result"] != nil })
    editor.replace(0..<0, with: "y")
    #expect(ids.suffix(3).map { editor.response($0)?["error"]?["code"] } == [nil, nil, -32801] && editor.inbox == [])
  }

  @Test func treeIsNotAskedWhileTheBacklogIsFull() throws {
    let editor = try Editor("x = 1", "python", capabilities: [:], options: ["limits": ["backlogBytes": 2048]])
    editor.server.measureBacklog { [unowned editor] in 1024 * editor.inbox.count }
    for _ in 0..<100 { _ = editor.begin("textDocument/foldingRange") }
    var answered = 0
    for _ in 0..<25 {
      repeat { while editor.server.work() {} } while editor.workers.finishJobs()
      try #require(editor.inbox.count < 10)
      (answered, editor.inbox) = (answered + editor.inbox.count, [])
    }
    #expect(answered == 100)
  }

  @Test func floodOfEditsIsParsedAndLexedOnce() throws {
    let editor = try Editor("x = 1\n", "python")
    try editor.settle()
    let before = try #require(editor.server.work(for: editor.uri)).document
    for _ in 0..<2000 { editor.replace(0..<0, with: "y = 2\n") }
    #expect(try editor.settle().count == 3 * 2001)
    let after = try #require(editor.server.work(for: editor.uri)).document
    #expect(after.syntax.parses - before.syntax.parses == 1 && after.syntax.treeEdits == 1)
    #expect(after.bytesLexed - before.bytesLexed == editor.text.count)
  }

  @Test func keystrokeWakesNoOtherDocument() throws {
    let editor = try Editor("x = 1\n", "python")
    for number in 0..<200 { editor.open("file:///\(number)", "y = 2\n", "python") }
    try editor.request("limn/settle")
    #expect(editor.server.work(for: "file:///199")?.document.syntax.parses == 0)
    repeat { while editor.server.work() {} } while editor.workers.finishJobs()
    editor.replace(0..<0, with: "x")
    var turns = 0
    repeat { while editor.server.work() { turns += 1 } } while editor.workers.finishJobs()
    #expect(turns < 10)
  }

  @Test func idleDaemonNeverWakes() throws {
    let session = try Session()
    session.open("a.md", "```py\nx\n```\n")
    session.open("b.toy", "!")
    _ = try (session.layers("a.md"), session.layers("b.toy"), session.notices())
    func wakes() throws -> Int { try session.figure("voluntary_ctxt_switches") }
    let state = "/proc/\(session.server.process.identifier)/status"
    try #require(session.scratch.run("timeout 60 bash -c 'until grep -q State:.S \(state); do :; done'").status == 0)
    let before = try wakes()
    usleep(1_000_000)
    #expect(try wakes() <= before + 1)
  }

  @Test func logThatNobodyReadsBlocksNothing() throws {
    let session = try Session(call: "--log-level debug 2> >(exec >&-; while kill -0 $$ 2>&-; do sleep 0.2; done)")
    for _ in 0..<3000 { session.server.notify("some/\(String(repeating: "x", count: 100))") }
    #expect(try session.status()["documents"] == [])
  }
}
