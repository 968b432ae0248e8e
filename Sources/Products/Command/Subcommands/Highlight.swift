import Batch
import Engine
import Lexer
import Platform
import Rendering
import Resources
import Text
import Tokens

extension Subcommand {
  static let highlight: Subcommand = Subcommand(
    name: "highlight", operands: "[PATH...]", summary: "Print files in colour",
    details: """
      With no path, or with -, it reads standard input. In a folder it skips binary files and what git would ignore. \
      The status is 1 if a file failed; the others are still written.
      """,
    options: [
      Environment.languageOption,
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
      Option(name: "line-numbers", short: "n", help: "Number the lines"),
      Option(name: "lines", value: .text("A:B"), help: "Only these lines, counted from 1; either end can be left out"),
      Option(name: "mark", short: "m", value: .text("A[:B],..."), help: "Make these lines stand out"),
      Option(name: "tab-width", value: .text("N"), help: "Turn tabs into spaces"),
      Option(name: "encoding", value: .text("NAME"), help: "The input's encoding, as iconv names it"),
      Option(
        name: "files-from", value: .file, help: "Read more paths from a file or -, one to a line or separated by NUL"),
      Option(name: "output-dir", short: "o", value: .folder, help: "Write a file per input, mirroring their tree"),
      Option(name: "jobs", short: "j", value: .text("N"), help: "Files at a time (default: one per core)"),
      Option(
        name: "layers", value: .choice(["lexer", "syntax", "semantic"]),
        help: "The highest layer to use; semantic starts the configured language servers (default: syntax)"),
      Option(
        name: "server", value: .text("COMMAND"),
        help: "Refine names with this language server; spaces part its arguments"),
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
    let run = HighlightRun(
      environment: environment, options: options, transcoder: transcoder, lexerOnly: arguments["layers"] == "lexer",
      servers: SemanticSources.Choice(arguments, environment.settings))
    guard arguments.has("stream") else { return try run.files(paths(from: arguments), arguments) }
    guard arguments.operands.allSatisfy({ $0 == "-" }), options.formatName == "ansi", !arguments.has("output-dir")
    else {
      throw UsageError("--stream reads standard input and writes ansi to standard output")
    }
    try run.stream()
    return 0
  }
}

private func paths(from arguments: Arguments) throws -> [String] {
  guard arguments.has("files-from") else { return arguments.operands.isEmpty ? ["-"] : arguments.operands }
  return try arguments.operands
    + arguments.all("files-from").flatMap { path in
      var list: [UInt8]
      do { list = path == "-" ? try Descriptor.standardInput.readToEnd() : try Files.read(path) } catch {
        throw Problem("\(error)", in: path)
      }
      if list.starts(with: [0xFF, 0xFE]) || list.starts(with: byteOrderMark) {
        list = SourceFile(path: path, bytes: list).bytes
      }
      let names = list.contains(0) ? list.split(separator: 0) : list.split(whereSeparator: \.isLineEnd)
      return names.map { $0 == [UInt8(ascii: "-")] ? "./-" : String(systemBytes: $0) }
    }
}

private struct HighlightRun: Sendable {
  let environment: Environment
  let options: OutputOptions
  let transcoder: Transcoder?
  let lexerOnly: Bool
  let servers: SemanticSources.Choice

  func files(_ paths: [String], _ arguments: Arguments) throws -> Int32 {
    let folder = arguments["output-dir"]
    let format = options.format(title: paths.joined(separator: ", ").displayable)
    var inputs = Input.all(for: paths, skipping: folder)
    if let folder {
      guard !paths.contains("-") else { throw UsageError("standard input has no name to give it under --output-dir") }
      inputs = inputs.mirrored(from: paths, into: folder, fileExtension: format.fileExtension)
    } else if options.formatName == "svg", inputs.count > 1 {
      throw UsageError("a picture holds one file, so several need --output-dir")
    }
    let hasTitles = folder == nil && (inputs.count > 1 || paths.contains(where: Files.isFolder))
    let jobs = try arguments.number("jobs", in: 1...1024) ?? ThisProcess.coreCount

    var progress = Progress(total: inputs.count, writesToStandardOutput: folder == nil)
    var (status, said): (Int32, Set<String>) = (0, [])
    defer { progress.clear() }
    if folder == nil { try Descriptor.standardOutput.write(all: format.header) }
    let needsWorker = options.showsTokens && !lexerOnly
    let spare = Monitor(needsWorker ? WorkerProcess(copying: environment.catalog, limits: environment.limits) : nil)
    let last = inputs.count - 1
    try processInOrder(inputs, threads: jobs) {
      let highlighter = environment.batchHighlighter(lexerOnly: lexerOnly, spare: spare.update { $0.take() })
      let semantic = SemanticSources(servers, limits: environment.limits)
      if options.showsTokens { highlighter.warmUp() }
      return { input, index in
        let output = Result {
          try render(
            input, with: highlighter, semantic, as: format, title: hasTitles, index: index, isLast: index == last)
        }
        return (output: output, notices: highlighter.takeNotices() + semantic.takeNotices())
      }
    } deliver: { output, notices in
      var messages = notices.filter { said.insert($0).inserted }
      switch output {
      case .success(let bytes): try Descriptor.standardOutput.write(all: bytes)
      case .failure(let error): (status, messages) = (1, messages + ["\(error)"])
      }
      if !messages.isEmpty { progress.clear() }
      messages.forEach(complain)
      progress.advance()
    }
    if folder == nil { try Descriptor.standardOutput.write(all: format.footer) }
    return status
  }

  /// Returns what goes to standard output.
  private func render(
    _ input: Input, with highlighter: BatchHighlighter, _ semantic: SemanticSources, as format: any Format, title: Bool,
    index: Int, isLast: Bool
  ) throws -> [UInt8] {
    guard let bytes = try input.read(with: transcoder) else { return [] }
    let text = Rope(validUTF8: bytes)
    let language = environment.language(of: text, path: input.path)
    var tokens: [Token] = []
    if let language, options.showsTokens {
      tokens = highlighter.tokens(of: text, language: language, name: input.path)
      if isLast { highlighter.dismissWorker() }
      tokens = semantic.tokens(of: text, path: input.path, language: language.name).blended(
        over: tokens, .refiningNames)
    }
    let listing = Listing(path: input.path.displayable, language: language?.name, bytes: bytes, tokens: tokens)
    guard let target = input.outputPath else {
      return format.render(listing, layout: options.layout, title: title, index: index)
    }
    let own = options.format(title: listing.path)
    do {
      try Files.write(
        own.header + own.render(listing, layout: options.layout, title: false, index: 0) + own.footer, to: target)
    } catch {
      throw Problem("cannot write \(target): \(error)", in: input.path)
    }
    return []
  }

  func stream() throws {
    let (format, highlighter) = (options.format(title: ""), environment.batchHighlighter(lexerOnly: true))
    var (pending, nextLine, isAtEnd): ([UInt8], Int, Bool) = ([], 1, false)
    var lexer: StreamLexer?
    while !isAtEnd {
      let known = pending.count
      _ = Watch.wait(for: [Watch(.standardInput, reading: true)], until: nil)
      isAtEnd = try Descriptor.standardInput.read(into: &pending) == 0
      guard let end = isAtEnd ? pending.count : pending[known...].lastIndex(of: .lineFeed).map({ $0 + 1 }) else {
        continue
      }
      let raw = Array(pending[..<end])
      pending.removeFirst(end)
      guard nextLine > 1 || !raw.contains(0) else {
        throw Problem("--stream cannot read UTF-16 or binary data", in: "-")
      }
      let bytes = DecodedText(transcoder?.utf8(from: raw) ?? raw, isStartOfFile: false).utf8
      let lines = Rope(validUTF8: bytes)
      if nextLine == 1 {
        lexer = environment.language(of: lines, path: nil).flatMap(highlighter.lexer).map(StreamLexer.init)
        highlighter.takeNotices().forEach(complain)
      }
      var listing = Listing(path: "-", language: nil, bytes: bytes, tokens: lexer?.tokens(ofNext: lines) ?? [])
      (listing.firstLine, nextLine) = (nextLine, nextLine + lines.lineCount - 1)
      try Descriptor.standardOutput.write(all: format.render(listing, layout: options.layout, title: false, index: 0))
    }
  }
}
