import JSON
import JSONRPC
import LSP
import Text

/// A request about a position, which a server for embedded code can answer.
protocol EmbeddedFeature {
  static var method: String { get }
  static var capability: String { get }
  /// The capability's value. The servers start later, so it cannot come from them.
  static var options: JSON { get }

  static func translate(with translator: AnswerTranslator, _ result: JSON) -> JSON
}

enum Hover: EmbeddedFeature {
  static let method = "textDocument/hover"
  static let capability = "hoverProvider"
  static let options: JSON = true

  static func translate(with translator: AnswerTranslator, _ result: JSON) -> JSON { translator.hover(result) }
}

enum Definition: EmbeddedFeature {
  static let method = "textDocument/definition"
  static let capability = "definitionProvider"
  static let options: JSON = true

  static func translate(with translator: AnswerTranslator, _ result: JSON) -> JSON { translator.definition(result) }
}

enum Completion: EmbeddedFeature {
  static let method = "textDocument/completion"
  static let capability = "completionProvider"
  static let options: JSON = ["triggerCharacters": [".", ">", ":"], "resolveProvider": true]

  static func translate(with translator: AnswerTranslator, _ result: JSON) -> JSON { translator.completion(result) }
}

enum SignatureHelp: EmbeddedFeature {
  static let method = "textDocument/signatureHelp"
  static let capability = "signatureHelpProvider"
  static let options: JSON = ["triggerCharacters": ["(", ","]]

  /// The result names no place.
  static func translate(with translator: AnswerTranslator, _ result: JSON) -> JSON { result }
}

/// Gives a request in embedded code to that code's server, and any other to the server behind limn.
struct EmbeddedRequest<Feature: EmbeddedFeature>: RequestHandler {
  static var method: String { Feature.method }
  let documents: DocumentStore
  let upstream: UpstreamProxy
  let reader: DocumentReader
  let connection: Connection

  var capability: Capability? { .partial(Feature.capability) { upstream.embedded.isEnabled ? Feature.options : nil } }

  func answer(_ params: UnreadParams) throws(ResponseError) -> Answer<Null> {
    guard upstream.embedded.isEnabled else { return .passOn }
    let message = params.message
    let isOfferedBehind = upstream.frontedServerOffers(Feature.capability)
    if isOfferedBehind, (try? documents.document(namedIn: message)) == nil { return .passOn }
    let open = try documents.document(namedIn: message)
    reader.loadWholeText(of: open)
    let offset = try reader.offset(of: message.params(PositionParams.self).position, in: open)
    let written = try message.params(JSON.self)
    return .delegated { id in
      let request = EmbeddedRequests.Request(
        id: id, method: Feature.method, params: written, open: open, offset: offset, translate: Feature.translate
      ) {
        let isPassedOn = isOfferedBehind && (try? upstream.passOn(message)) == true
        if !isPassedOn { connection.reply(id, .null) }
      }
      upstream.embeddedRequests.begin(request)
    }
  }
}

/// Gives a completion item back to the server that made it.
struct ResolveCompletionRequest: RequestHandler {
  static let method = "completionItem/resolve"
  let upstream: UpstreamProxy

  /// The capability of `Completion` announces this method too.
  var capability: Capability? { .partial(Completion.capability) { nil } }

  func answer(_ params: UnreadParams) -> Answer<Null> {
    guard upstream.embedded.isEnabled, let item = try? params.message.params(JSON.self),
      let uri = item["data"]?[AnswerTranslator.originKey]?.string
    else { return .passOn }
    return .delegated { upstream.embeddedRequests.resolve(item, from: uri, id: $0) }
  }
}

/// The parameters of a request that may be for the server behind limn, and then can have any form.
struct UnreadParams: Parameters {
  let message: Message

  init(_ message: Message) { self.message = message }
}
