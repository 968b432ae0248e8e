import Editing
import JSON
import JSONRPC
import LSP
import Text
import Tokens

/// Runs one of limn's commands. Any other command is left to the server behind limn.
struct ExecuteCommandRequest: RequestHandler {
  enum Command: String, CaseIterable {
    case highlightRange = "limn.highlightRange"
    case clearHighlights = "limn.clearHighlights"
    case find = "limn.find"
    case nextMatch = "limn.nextMatch"
    case toggleComment = "limn.toggleComment"
  }

  /// The first argument of any of limn's commands.
  struct Argument: Decodable {
    let textDocument: DocumentIdentifier
    let range: WireRange?
    let position: Position?
    let name: String?
    let text: String?
    let pattern: String?
    let scope: CommandService.Scope?
  }

  enum Params: Parameters {
    case own(Command, Argument?)
    /// A command that limn does not have. Its arguments can have any form.
    case foreign(String)

    private struct Name: Decodable {
      let command: String
    }

    private struct Call: Decodable {
      let arguments: [Argument]?
    }

    init(_ message: Message) throws(ResponseError) {
      let name = try message.params(Name.self).command
      if let command = Command(rawValue: name) {
        self = .own(command, try message.params(Call.self).arguments?.first)
      } else {
        self = .foreign(name)
      }
    }
  }

  enum Response: JSONConvertible {
    case nothing
    case matches([WireRange])
    case match(WireRange?)
    case edit(WorkspaceEdit?)

    var json: JSON {
      switch self {
      case .nothing: .null
      case .matches(let ranges): ranges.json
      case .match(let range): range.json
      case .edit(let edit): edit.json
      }
    }
  }

  static let method = "workspace/executeCommand"
  private static let names = Command.allCases.map(\.rawValue)
  let commands: CommandService
  let documents: DocumentStore
  let upstream: UpstreamProxy
  let reader: DocumentReader

  var capability: Capability? {
    .shared(["executeCommandProvider", "commands"]) { reader.client.sharesCommandNames ? [] : Self.names }
  }

  /// Offers the commands to a client that `capability` has kept them from. If another limn has the names already, the
  /// client refuses only this request, and both limns run.
  static func register(with client: ClientProfile, through connection: Connection) {
    guard client.sharesCommandNames, client.takesCommandsLater else { return }
    let options: JSON = ["commands": .strings(names)]
    let registration: JSON = ["id": "limn.commands", "method": method.json, "registerOptions": options]
    _ = connection.askClient("client/registerCapability", ["registrations": [registration]])
  }

  func answer(_ params: Params) throws(ResponseError) -> Answer<Response> {
    switch params {
    case .foreign(let name):
      guard upstream.standsInFront else { throw ResponseError(.invalidParams, "there is no command '\(name)'") }
      return .passOn
    case .own(let command, let argument):
      guard let argument else { throw Self.missing("textDocument", for: command) }
      return try run(command, argument, in: documents.document(at: argument.textDocument.uri))
    }
  }

  private func run(_ command: Command, _ argument: Argument, in open: OpenDocument) throws(ResponseError)
    -> Answer<Response>
  {
    reader.loadWholeText(of: open)
    var range: Range<Int>?
    if let written = argument.range ?? argument.position.map({ .positions(PositionRange(start: $0, end: $0)) }) {
      range = try reader.offsets(of: written, in: open)
    }
    func requiredRange() throws(ResponseError) -> Range<Int> {
      guard let range else { throw Self.missing("range or position", for: command) }
      return range
    }
    let kind = try TokenKind.fromClient(argument.name ?? "markup.underline")

    switch command {
    case .highlightRange:
      commands.highlight([try requiredRange()], as: kind, in: open)
      return .now(.nothing)
    case .clearHighlights:
      commands.clearHighlights(in: open)
      return .now(.nothing)
    case .find:
      guard let search = argument.pattern.map(CommandService.Search.pattern) ?? argument.text.map({ .text($0) }) else {
        throw Self.missing("text or pattern", for: command)
      }
      let matches = try commands.find(search, within: argument.scope, highlightingAs: kind, in: open)
      return .now(.matches(matches.map { reader.wireRange($0, in: open) }))
    case .nextMatch:
      let match = commands.showNextMatch(after: try requiredRange().lowerBound, in: open)
      return .now(.match(match.map { reader.wireRange($0, in: open) }))
    case .toggleComment: return toggleComment(in: try requiredRange(), of: open)
    }
  }

  /// An edit before the tree has said which language is there cancels the command.
  private func toggleComment(in range: Range<Int>, of open: OpenDocument) -> Answer<Response> {
    let toggle = CommentToggle(range, in: open.text)
    let version = open.version
    return reader.withLanguage(at: toggle.place, in: open) { language in
      open.version == version ? .edit(commands.toggleComment(toggle, of: open, language: language)) : .nothing
    }
  }

  private static func missing(_ member: String, for command: Command) -> ResponseError {
    ResponseError(.invalidParams, "\(command.rawValue) needs \(member) in its first argument")
  }
}
