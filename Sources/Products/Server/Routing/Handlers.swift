import JSON
import JSONRPC
import Syntax

/// Handles one method. A type conforms to one of the four protocols below, and has a row in `LanguageServer.routes`.
protocol Handler {
  static var method: String { get }
  /// How the answer to `initialize` announces the method. The default is nil, for no announcement.
  var capability: Capability? { get }
  /// Whether a notification goes to the server behind limn as well, before it is handled. The default is false.
  static var isAlsoPassedOn: Bool { get }
}

extension Handler {
  var capability: Capability? { nil }
  static var isAlsoPassedOn: Bool { false }
}

protocol RequestHandler: Handler {
  associatedtype Params: Parameters
  associatedtype Response: JSONConvertible

  func answer(_ params: Params) throws(ResponseError) -> Answer<Response>
}

/// Handles a request whose `textDocument` names an open document. The router refuses it if that is not so.
protocol DocumentRequestHandler: Handler {
  associatedtype Params: Parameters
  associatedtype Response: JSONConvertible

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<Response>
}

protocol NotificationHandler: Handler {
  associatedtype Params: Parameters

  func handle(_ params: Params) throws(ResponseError)
}

/// Handles a notification whose `textDocument` names an open document. The router refuses it if that is not so.
protocol DocumentNotificationHandler: Handler {
  associatedtype Params: Parameters

  func handle(_ params: Params, about open: OpenDocument) throws(ResponseError)
}

/// A request's result, or when and how to make it. A closure is not called if the request is cancelled first.
enum Answer<Response: JSONConvertible> {
  case now(Response)
  /// The result is made when the layers have coloured a range, or when the client's time is up. If an edit comes
  /// first, the result is made before the edit, so it is always about the text that the client asked about.
  case whenColoured(Range<Int>, of: OpenDocument, () -> Response)
  /// The result is made when every layer is done with the text as it is by then.
  case whenSettled(OpenDocument, () -> Response)
  /// The result is made from the tree's answers, one for each question. An answer is nil if there is no tree.
  /// The text may have been edited by then.
  case fromTree([SyntaxQuestion], of: OpenDocument, ([SyntaxAnswer?]) throws(ResponseError) -> Response)
  /// The server behind limn answers.
  case passOn
  /// The closure gets the request's id, and sees to the reply itself.
  case delegated((RequestID) -> Void)

  /// The result is made from the tree's answer to one question.
  static func asking(
    _ question: SyntaxQuestion, of open: OpenDocument, _ respond: @escaping (SyntaxAnswer?) -> Response
  ) -> Self {
    .fromTree([question], of: open) { answers in respond(answers[0]) }
  }
}

/// How a method is announced to the client, and who answers it if the server behind limn offers it too.
/// Values are made when `initialize` is answered, so they can depend on the client and the settings.
enum Capability {
  /// limn always answers. Its value replaces the other server's at this path.
  case exclusive([String], value: () -> JSON)
  /// The other server answers if it has the capability of this name, and limn otherwise. Nil announces nothing.
  case fallback(String, value: () -> JSON? = { true })
  /// The handler answers about some places, and leaves the rest to the other server. It is announced like a fallback.
  case partial(String, value: () -> JSON?)
  /// Both answer. limn's items follow the other server's in the list at this path.
  case shared([String], items: () -> [String])

  func announce(in capabilities: inout JSON) {
    switch self {
    case .exclusive(let path, let value): capabilities.set(path, to: value())
    case .fallback(let name, let value), .partial(let name, let value):
      if [nil, .null, false].contains(capabilities[name]) { capabilities[name] = value() }
    case .shared(let path, let items):
      let theirs = path.reduce(Optional(capabilities)) { $0?[$1] }?.elements ?? []
      capabilities.set(path, to: .array(theirs + items().map(JSON.string)))
    }
  }
}
