import JSON
import JSONRPC
import LSP
import Text

/// One row of the router's table: a handler, with its types erased.
struct Route {
  fileprivate enum Action {
    /// Returns false if the request is left to the server behind limn.
    case request((Message, RequestID, DocumentStore, PendingRequests) throws(ResponseError) -> Bool)
    case notification((Message, DocumentStore) throws(ResponseError) -> Void)
  }

  fileprivate let method: String
  fileprivate let capability: Capability?
  fileprivate let isAlsoPassedOn: Bool
  fileprivate let action: Action

  init<Row: RequestHandler>(_ handler: Row) {
    self.init(
      handler,
      action: .request { message, id, _, pending throws(ResponseError) in
        pending.deliver(try handler.answer(Row.Params(message)), to: id)
      })
  }

  init<Row: DocumentRequestHandler>(_ handler: Row) {
    self.init(
      handler,
      action: .request { message, id, documents, pending throws(ResponseError) in
        let open = try documents.document(namedIn: message)
        return pending.deliver(try handler.answer(Row.Params(message), about: open), to: id)
      })
  }

  init<Row: NotificationHandler>(_ handler: Row) {
    self.init(
      handler, action: .notification { message, _ throws(ResponseError) in try handler.handle(Row.Params(message)) })
  }

  init<Row: DocumentNotificationHandler>(_ handler: Row) {
    self.init(
      handler,
      action: .notification { message, documents throws(ResponseError) in
        let open = try documents.document(namedIn: message)
        try handler.handle(Row.Params(message), about: open)
      })
  }

  private init<Row: Handler>(_ handler: Row, action: Action) {
    method = Row.method
    capability = handler.capability
    isAlsoPassedOn = Row.isAlsoPassedOn
    self.action = action
  }

  /// The capability with which the server behind limn takes this method over.
  fileprivate var yieldsTo: String? { if case .fallback(let name, _) = capability { name } else { nil } }

  /// Whether limn announces the method unless the server behind it does so at the start.
  fileprivate var fillsIn: Bool {
    if case .partial(_, let value) = capability { value() != nil } else { yieldsTo != nil }
  }
}

/// Gives each message to its handler or to the server behind limn, and derives limn's capabilities from the handlers.
struct Router {
  private let routes: [Route]
  private let routesByMethod: [String: Route]
  private let documents: DocumentStore
  private let pending: PendingRequests
  private let upstream: UpstreamProxy

  /// No two routes may have the same method.
  init(_ routes: [Route], documents: DocumentStore, pending: PendingRequests, upstream: UpstreamProxy) {
    self.routes = routes
    routesByMethod = Dictionary(uniqueKeysWithValues: routes.map { ($0.method, $0) })
    self.documents = documents
    self.pending = pending
    self.upstream = upstream
  }

  func routeRequest(_ message: Message, id: RequestID, method: String) throws(ResponseError) {
    if let route = routesByMethod[method], case .request(let answer) = route.action {
      let isTakenOver = route.yieldsTo.map(upstream.frontedServerOffers) ?? false
      if !isTakenOver, try answer(message, id, documents, pending) { return }
    }
    guard try upstream.passOn(message) else { throw ResponseError(.methodNotFound, "limn has no method \(method)") }
  }

  func routeNotification(_ message: Message, method: String) throws(ResponseError) {
    guard let route = routesByMethod[method], case .notification(let handle) = route.action else {
      try upstream.passOn(message)
      return
    }
    if route.isAlsoPassedOn { try upstream.passOn(message) }
    try handle(message, documents)
  }

  /// Whether a message goes to the server behind limn with no need to read its arrays and inner objects.
  func passesOnUnread(_ message: Message) -> Bool {
    switch message.kind {
    case .request(_, let method), .notification(let method):
      guard let route = routesByMethod[method] else { return true }
      if case .partial = route.capability { return true }
      return method == ExecuteCommandRequest.method || route.yieldsTo.map(upstream.frontedServerOffers) == true
    case .response: return true
    case .invalid: return false
    }
  }

  /// limn's capabilities, laid over those of the server behind it.
  func capabilities(over other: JSON, encoding: PositionEncoding) -> JSON {
    var capabilities = other
    capabilities["positionEncoding"] = encoding.rawValue.json
    // Editors take a bare number to ask for didSave too, and the routes turn that number into an object.
    if other["textDocumentSync"]?.integer ?? 0 > 0 { capabilities.set(["textDocumentSync", "save"], to: true) }
    for route in routes { route.capability?.announce(in: &capabilities) }
    return capabilities
  }

  /// The parameters of `initialize`, changed so that the server behind limn cannot register a method later for which
  /// limn has a fallback. Who answers those is decided at the start.
  func withoutDynamicRegistration(_ params: JSON) -> JSON {
    var params = params
    for route in routes where route.fillsIn {
      let clientCapability = route.method.split(separator: "/").map(String.init)
      params.set(["capabilities"] + clientCapability + ["dynamicRegistration"], to: false)
    }
    return params
  }
}
