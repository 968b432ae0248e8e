import Configuration
import Engine
import Languages
import Platform
import Resources
import Server
import Syntax
import TreeSitter

extension Subcommand {
  static let serve = Subcommand(
    name: "serve", operands: "[-- SERVER ARGS...]", summary: "Colour an editor's documents, as a language server",
    details:
      "It speaks LSP on standard input and output. After --, name a language server to stand in front of: limn takes its tokens, and all else passes through.",
    options: [
      Option(name: "stdio", help: "Accepted, as editors pass it; there is no other transport"),
      Option(
        name: "log-level", value: .choice(Log.Level.allCases.map(\.rawValue)),
        help: "How much to log; debug has a line for each message (default: info)"),
      Option(name: "log-file", value: .file, help: "Add the log to this file, instead of standard error"),
      Option(name: "record", value: .file, help: "Write the conversation, with the documents' text, as a fixture"),
    ] + Environment.options,
    examples: [
      ("limn serve", "The command to give to an editor"),
      ("limn serve -- clangd", "Colours from limn, and all else from clangd"),
      ("limn serve --record bug.json", "Keep a conversation for 'limn replay'"),
    ]
  ) { arguments in
    if arguments.separator != 0 { try arguments.requireNoOperands() }
    let settings = Settings.loadSoundParts(from: Environment.configurationFolder(arguments))
    let environment = try Environment(arguments, settings: settings)
    let highlighter = Highlighter(
      catalog: environment.catalog, limits: environment.limits, launch: environment.launcher, now: currentInstant)
    /// Opens the file that an option names, if the option is given.
    func opening<Opened>(_ option: String, _ open: (String) throws -> Opened) throws(Problem) -> Opened? {
      do { return try arguments[option].map(open) } catch { throw Problem("\(error)", in: arguments[option]) }
    }
    let logFile = try opening("log-file") { try Files.openForWriting($0, appending: true) }
    let log = Log(
      level: arguments["log-level"].flatMap(Log.Level.init) ?? .info, to: logFile ?? .standardError,
      withTimes: logFile != nil)
    let daemon = Daemon(input: .standardInput, output: .standardOutput, log: log)
    let server = LanguageServer(
      highlighter: highlighter, settings: environment.settings, upstreams: Upstreams(fronting: arguments.operands),
      renderer: RequestRenderer(catalog: environment.catalog), log: log, now: currentInstant, send: daemon.send)
    if let recording = try opening("record", Recording.init) { server.startRecording(to: recording) }
    return daemon.run(server)
  }

  /// A syntax worker. The operands are the grammar folders.
  static let worker = Subcommand(
    name: "worker",
    options: ["megabytes", "queries", "user-queries", "textmate", "precedence"].map {
      Option(name: $0, value: .text($0), help: "")
    }
  ) { arguments in
    let sources = Catalog.Sources(
      replacements: arguments["queries"], user: arguments["user-queries"], grammars: arguments.operands,
      textMate: arguments["textmate"], precedence: arguments["precedence"].flatMap(Precedence.init) ?? .last)
    let catalog = Catalog(sources)
    let megabytes = try arguments.number("megabytes", in: 0...Int(Int32.max)) ?? Limits().workerMegabytes
    try runSyntaxWorker(catalog, memoryLimit: megabytes << 20)
  }

  /// Runs a language server so that it cannot outlive the limn that started it.
  static let tether = Subcommand(name: "tether") { arguments in
    try ThisProcess.becomeTethered(arguments.operands)
    return 1
  }

  /// Loads a grammar and prints its ABI, so that a bad library cannot crash the caller.
  static let loadGrammar = Subcommand(name: "load-grammar") { arguments in
    guard arguments.operands.count == 2 else { throw UsageError("expected a name and a path") }
    do throws(LibraryError) {
      let grammar = try Grammar(name: arguments.operands[0], path: arguments.operands[1])
      try? say(String(grammar.abi))
      return 0
    } catch {
      try say(error.description)
      return 1
    }
  }
}
