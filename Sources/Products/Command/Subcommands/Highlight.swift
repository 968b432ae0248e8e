import Batch
import Configuration
import Platform
import Rendering
import Resources
import Text

extension Subcommand {
  static let highlight: Subcommand = Subcommand(
    name: "highlight", operands: "[PATH...]", summary: "Print files in colour",
    details: """
      With no path, or with -, it reads standard input. In a folder it skips binary files and what git would ignore. \
      The status is 1 if a file failed; the others are still written.
      """,
    options: [
      Environment.languageOption,
      Environment.fallbackOption,
      Option(name: "file-name", value: .text("NAME"), help: "The name by which standard input is detected and titled"),
      Option(
        name: "format", short: "f", value: .choice(["ansi", "html", "svg", "latex", "json"]),
        help: "The output format (default: ansi)"),
      Option(name: "theme", short: "t", value: .theme, help: "A theme's name or file"),
      Option(
        name: "dark-theme", value: .theme, help: "In html and svg, a second theme for readers who prefer dark pages"),
      Option(
        name: "color", value: .choice(["auto", "always", "never"]),
        help: "When ansi has colours (default: on a terminal, unless NO_COLOR is set)"),
      Option(
        name: "color-depth", value: .choice(["16", "256", "true"]),
        help: "How many colours (default: by TERM and COLORTERM)"),
      Option(name: "page", help: "In html and latex, write a whole document"),
      Option(name: "classes", help: "In html, use classes; 'limn themes --css' prints their style sheet"),
      Option(
        name: "class-style", value: .choice(ClassStyle.allCases.map(\.rawValue)),
        help: "Whose classes to use; it implies --classes (default: limn)"),
      Option(name: "bare", help: "In html, write the spans with no element around them"),
      Option(name: "anchor-prefix", value: .text("TEXT"), help: "In html, put this before the id of each line number"),
      Option(name: "first-line", value: .text("N"), help: "The number of the first line (default: 1)"),
      Option(name: "scopes", help: "In json, give each token of a TextMate grammar its scopes"),
      Option(name: "line-numbers", short: "n", help: "Number the lines"),
      Option(
        name: "lines", value: .text("A:B,..."),
        help: "Only these lines, as in 7, 10:20, 10:, :20, 10:+5 or -10: for the last ten"),
      Option(name: "mark", short: "m", value: .text("A[:B],..."), help: "Make these lines stand out"),
      Option(name: "tab-width", value: .text("N"), help: "Turn tabs into spaces"),
      Option(name: "encoding", value: .text("NAME"), help: "The input's encoding, as iconv names it"),
      Option(
        name: "files-from", value: .file, help: "Read more paths from a file or -, one to a line or separated by NUL"),
      Option(name: "output-dir", short: "o", value: .folder, help: "Write a file per input, mirroring their tree"),
      Option(name: "jobs", short: "j", value: .text("N"), help: "How many cores to use (default: all)"),
      Option(
        name: "layers", value: .choice(["lexer", "syntax", "semantic"]),
        help: "The highest layer to use; semantic starts the configured language servers (default: syntax)"),
      Option(
        name: "server", value: .text("COMMAND"),
        help: "Refine names with this language server; spaces part its arguments"),
      Option(name: "no-headers", help: "Write several files with no line that names each"),
      Option(name: "paging", help: "On a terminal, show the output in a pager, as 'limn pager' does"),
      Option(name: "stream", help: "Colour standard input line by line as it comes, with the lexer"),
    ] + Environment.options,
    examples: [
      ("limn highlight main.py", "Print a file in colour"),
      ("limn highlight -n --lines 10:30 --mark 12 main.py", "Part of it, with one line marked"),
      ("limn highlight -f html --page -o site src", "A web page for each file under src"),
      ("git ls-files -z | limn highlight -f json --files-from -", "Tokens for a script"),
      ("tail -f app.log | limn highlight --stream -l json", "Follow a log"),
    ]
  ) { given in
    let environment = try Environment(given)
    let arguments = try given.withDefaults(environment.settings.highlight, for: .highlight)
    let options = try OutputOptions(arguments, environment)
    let transcoder = try arguments["encoding"].map { name in
      guard let transcoder = Transcoder(from: name) else {
        throw UsageError("there is no encoding '\(name)'. 'iconv -l' lists them.")
      }
      return transcoder
    }
    if arguments["layers"] == "lexer", arguments.has("server") {
      throw UsageError("--layers lexer leaves no room for --server")
    }
    let servers = ServerChoice(
      forAll: arguments["server"].map { ServerSettings(command: $0.split(separator: " ").map(String.init)) },
      byLanguage: arguments["layers"] == "semantic" ? environment.settings.servers ?? [:] : [:])
    let setup = BatchSetup(
      catalog: environment.catalog, limits: environment.limits, language: environment.languageChoice,
      fileName: arguments["file-name"], firstLine: options.firstLine,
      transcoder: transcoder, lexerOnly: arguments["layers"] == "lexer", servers: servers, layout: options.layout,
      showsTokens: options.showsTokens, makeFormat: { options.format(title: $0) })
    guard arguments.has("stream") else { return try highlightFiles(arguments, setup, options) ? 0 : 1 }
    guard arguments.operands.allSatisfy({ $0 == "-" }), options.formatName == "ansi", !arguments.has("output-dir")
    else {
      throw UsageError("--stream reads standard input and writes ansi to standard output")
    }
    guard options.layout.lines.numbers != nil else { throw UsageError("--stream cannot count lines from the end") }
    try Paging.run(if: arguments.has("paging")) { try StreamRun(setup).run(to: $0, complain: $1) }
    return 0
  }
}

/// Each job has a thread and a worker process. No machine gains from more than this, so a larger number is a mistake.
private let jobLimit = 1024

/// Returns whether every file was written.
private func highlightFiles(_ arguments: Arguments, _ setup: BatchSetup, _ options: OutputOptions) throws -> Bool {
  let paths = try paths(from: arguments)
  let folder = arguments["output-dir"]
  let names = paths.map { $0 == "-" ? arguments["file-name"] ?? $0 : $0 }
  let format = options.format(title: names.joined(separator: ", ").displayable)
  var inputs = Input.all(for: paths, skipping: folder)
  if let folder {
    guard !paths.contains("-") else { throw UsageError("standard input has no name to give it under --output-dir") }
    inputs = inputs.mirrored(from: paths, into: folder, fileExtension: format.fileExtension)
  } else if options.formatName == "svg", inputs.count > 1 {
    throw UsageError("a picture holds one file, so several need --output-dir")
  }
  let areSeveral = inputs.count > 1 || paths.contains(where: Files.isFolder)
  let hasTitles = folder == nil && areSeveral && !arguments.has("no-headers")
  let jobs = try arguments.number("jobs", in: 1...jobLimit) ?? ThisProcess.coreCount
  let run = BatchRun(inputs, setup: setup, sharedFormat: folder == nil ? format : nil, hasTitles: hasTitles)
  return try Paging.run(if: arguments.has("paging") && folder == nil) {
    try run.run(threads: jobs, to: $0, complain: $1)
  }
}

private func paths(from arguments: Arguments) throws -> [String] {
  guard arguments.has("files-from") else { return arguments.operands.isEmpty ? ["-"] : arguments.operands }
  return try arguments.operands + arguments.all("files-from").flatMap(paths(listedIn:))
}

/// Reads paths that stand one to a line, or are separated by NUL.
private func paths(listedIn path: String) throws(Problem) -> [String] {
  var list: [UInt8]
  do { list = path == "-" ? try Descriptor.standardInput.readToEnd() : try Files.read(path) } catch {
    throw Problem("\(error)", in: path)
  }
  // A path is any bytes, so the list is decoded only if a Windows tool has marked it as UTF-16 or UTF-8.
  let utf16Mark: [UInt8] = [0xFF, 0xFE]
  if list.starts(with: utf16Mark) || list.starts(with: byteOrderMark) {
    list = SourceFile(path: path, bytes: list).bytes
  }
  let names = list.contains(0) ? list.split(separator: 0) : list.split(whereSeparator: \.isLineEnd)
  // In a list, a dash names a file and not standard input.
  return names.map { $0 == [UInt8(ascii: "-")] ? "./-" : String(systemBytes: $0) }
}
