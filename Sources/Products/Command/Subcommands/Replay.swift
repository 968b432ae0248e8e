import JSON
import Platform
import Replay
import Resources
import Text

extension Subcommand {
  static let replay = Subcommand(
    name: "replay", operands: "FIXTURE...", summary: "Play JSON fixtures against a daemon",
    details:
      "Each gets a daemon of its own, which ignores the configuration folder. The status is 1 if a reply differs.",
    options: [Option(name: "update", help: "Rewrite the expectations that differ")],
    examples: [
      ("limn replay protocol/fixtures/*.json", "Check the protocol's examples"),
      ("limn replay --update new.json", "Fill in a new fixture's replies"),
    ]
  ) { arguments in
    guard !arguments.operands.isEmpty else { throw UsageError("name at least one fixture") }
    var failures = 0
    for path in arguments.operands {
      do {
        var fixture = try Fixture(SourceFile(readingOperand: path))
        let differences = fixture.play(on: try ServerConnection([ThisProcess.ownImage, "serve", "--no-config"]))
        if differences.isEmpty {
          try say("ok      \(path.withVisibleControls)")
        } else if arguments.has("update"), !fixture.wasCutShort {
          try Files.write(Array(fixture.text.utf8), to: path)
          try say("updated \(path.withVisibleControls)")
        } else {
          failures += 1
          try say("FAILED  \(path.withVisibleControls)\n" + differences.map(\.description).joined(separator: "\n"))
        }
      } catch let problem as Problem {
        failures += 1
        complain(problem.description)
      }
    }
    return failures == 0 ? 0 : 1
  }
}
