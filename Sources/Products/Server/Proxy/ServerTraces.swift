import JSON
import JSONRPC
import LSP

/// What the server behind limn has set up in the editor. An editor drops all this when a server's process ends, but
/// here its process is limn, so limn has to withdraw it.
struct ServerTraces {
  private struct Registration: Decodable, Hashable, JSONConvertible {
    let id: String
    let method: String

    var json: JSON { ["id": id.json, "method": method.json] }
  }

  private struct RegistrationParams: Decodable {
    let registrations: [Registration]?
    /// LSP keeps this misspelling for compatibility.
    let unregisterations: [Registration]?
  }

  private struct ProgressParams: Decodable {
    struct Value: Decodable { let kind: String }

    let token: RequestID
    let value: Value
  }

  private struct DiagnosticsParams: Decodable {
    struct Unread: Decodable {}

    let uri: String
    let diagnostics: [Unread]
  }

  private static let unregisterMethod = "client/unregisterCapability"
  private static let progressMethod = "$/progress"

  private var registrations: Set<Registration> = []
  private var progressTokens: Set<RequestID> = []
  /// The URIs that have diagnostics, as the server wrote them.
  private var diagnosed: [URIKey: String] = [:]

  /// Follows a message that goes from the server to the editor.
  mutating func follow(_ message: Message) {
    switch message.kind {
    case .request(_, "client/registerCapability"), .request(_, Self.unregisterMethod):
      guard let params = try? message.params(RegistrationParams.self) else { return }
      registrations.formUnion(params.registrations ?? [])
      registrations.subtract(params.unregisterations ?? [])
    case .notification(Self.progressMethod):
      guard let params = try? message.params(ProgressParams.self) else { return }
      if params.value.kind == "begin" { progressTokens.insert(params.token) }
      if params.value.kind == "end" { progressTokens.remove(params.token) }
    case .notification(PublishedDiagnostics.method):
      guard let params = try? message.params(DiagnosticsParams.self) else { return }
      diagnosed[URIKey(params.uri)] = params.diagnostics.isEmpty ? nil : params.uri
    default: break
    }
  }

  /// Asks the editor to drop the registrations. Returns the notifications that end the rest, which are to be handled
  /// as if the server had sent them.
  mutating func withdraw(through connection: Connection) -> [Message] {
    defer { self = Self() }
    if !registrations.isEmpty {
      connection.askClient(Self.unregisterMethod, ["unregisterations": registrations.sorted { $0.id < $1.id }.json])
    }
    let endings = progressTokens.map {
      JSON.notification(Self.progressMethod, ["token": $0.json, "value": ["kind": "end"]])
    }
    let clearings = diagnosed.values.map {
      JSON.notification(PublishedDiagnostics.method, PublishedDiagnostics(uri: $0).json)
    }
    return (endings + clearings).map(Message.init(json:))
  }
}
