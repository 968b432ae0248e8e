import Platform
import Resources

/// Shows output through the user's pager.
enum Paging {
  /// Runs `body` with the place for its output, and with a way to complain. If paging `isWanted` and standard output is
  /// a terminal, the place is a pager. Then complaints wait for the pager to end, since it would draw over them.
  static func run<Value>(if isWanted: Bool, _ body: (Descriptor, (String) -> Void) throws -> Value) throws -> Value {
    guard isWanted, Descriptor.standardOutput.isTerminal, let pager = try? ChildProcess(command, output: .shared) else {
      return try body(.standardOutput, complain)
    }
    // The terminal sends Ctrl-C to both programs. If limn ended, the shell would come back while the pager still runs.
    ThisProcess.ignoreInterrupts()
    var complaints: [String] = []
    let result = Result { try body(pager.channel) { complaints.append($0) } }
    pager.closeInput()
    let ending = pager.wait()
    complaints.forEach(complain)
    if ending == .notStarted { throw Problem("the pager was not found. Name another one in LIMN_PAGER") }
    return try result.get()
  }

  /// The command in `LIMN_PAGER` or `PAGER`, or else `less`. One that names limn is passed over, as it would never end.
  private static var command: [String] {
    func program(_ command: String) -> String { Files.name(of: String(command.split(separator: " ").first ?? "")) }
    let chosen = ["LIMN_PAGER", "PAGER"].compactMap(ThisProcess.variable).first { program($0) != "limn" }
    // less needs -R to show colours. Unless the user has options of their own, it ends at once if one screen is enough.
    let lessOptions = ThisProcess.variable("LESS") == nil ? "-RFX" : "-R"
    guard let chosen else { return ["less", lessOptions] }
    return ["sh", "-c", program(chosen) == "less" ? "\(chosen) \(lessOptions)" : chosen]
  }
}
