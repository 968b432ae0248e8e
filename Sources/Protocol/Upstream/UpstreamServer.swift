import JSON
import JSONRPC
import LSP
import Platform
import Resources
import Text
import Tokens

/// Another language server: started on demand, kept in step, asked for tokens, and started again if it fails.
/// It belongs to one thread and never waits.
package final class UpstreamServer {
  package enum Event {
    case initialized(capabilities: JSON)
    /// For all of a text that has had these edits since.
    case tokens(uri: String, tokens: [Token], length: Int, editsSince: EditMap)
    /// Its tokens for this document can no longer be kept up to date.
    case lostTokens(uri: String)
    case notice(String)
    /// It is gone, and what was passed on to it will get no answer.
    case stopped
    /// Diagnostics, or any message for the editor if limn stands in front.
    case message(Message)
  }

  package struct Timing {
    /// The pause in typing after which it is asked.
    package var pause: Duration
    package var patience: Duration

    package init(pause: Duration, patience: Duration) { (self.pause, self.patience) = (pause, patience) }
  }

  enum State {
    case stopped(retryAt: Instant)
    case starting(RequestID, deadline: Instant)
    case running(capabilities: JSON, since: Instant)
  }

  private static let requestsThatTakeNull: Set = [
    "client/registerCapability", "client/unregisterCapability", "window/workDoneProgress/create",
    "window/showMessageRequest", "workspace/workspaceFolders",
  ]

  package let command: [String]
  package var timing: Timing
  package private(set) var encoding = PositionEncoding.utf16
  let now: () -> Instant
  var state = State.stopped(retryAt: .zero)
  var legend = ServerLegend(nil)
  var documents: [String: MirroredDocument] = [:]
  var events: [Event] = []
  private let launch: ServerLauncher
  private let initializeParams: JSON
  private let servesEditor: Bool
  /// No editor or server would choose ids like these, so theirs pass through unchanged.
  private let idPrefix = uniqueName() + "-"
  private var channel: (any ServerChannel)?
  private var hasBacklog = false
  private var waitingForStart: [[UInt8]] = []
  private var (lastID, failures, hasComplained) = (0, 0, false)

  /// `params` are those of `initialize`. If it `servesEditor`, all that is not about tokens passes through.
  package init(
    _ command: [String], params: JSON, servesEditor: Bool, timing: Timing, launch: @escaping ServerLauncher,
    now: @escaping () -> Instant
  ) {
    (self.command, self.servesEditor, self.timing, self.launch, self.now) = (command, servesEditor, timing, launch, now)
    var params = params
    params["processId"] = .integer(Int(getpid()))
    params.set(["capabilities", "textDocument", "semanticTokens"], to: ServerLegend.capabilities)
    params.set(["capabilities", "textDocument", "synchronization", "dynamicRegistration"], to: false)
    params.set(["capabilities", "workspace", "semanticTokens"], to: ["refreshSupport": true])
    // With this, clangd counts in another encoding than the one that it names.
    params.set(["capabilities", "offsetEncoding"], to: nil)
    if !servesEditor {
      params.set(["capabilities", "general", "positionEncodings"], to: ["utf-8", "utf-16", "utf-32"])
    }
    initializeParams = params
  }

  package var watch: Watch? { channel?.watch }
  package var isUp: Bool { channel != nil }
  package var hasDocuments: Bool { !documents.isEmpty }

  package func offers(_ capability: String) -> Bool {
    guard case .running(let capabilities, _) = state else { return false }
    return ![nil, .null, false].contains(capabilities[capability])
  }

  package var nextDeadline: Instant? {
    if hasBacklog, isUp { return .zero }
    return switch state {
    case .stopped(let retryAt): documents.values.contains { $0.due != nil } ? retryAt : nil
    case .starting(_, let deadline): deadline
    case .running: documents.values.compactMap { $0.request?.deadline ?? $0.due }.min()
    }
  }

  /// Reads what the server has sent, and does what is due.
  package func work() -> [Event] {
    do throws(Problem) {
      // A bounded number, so that a babbling server cannot hold up the editor.
      for count in 1...64 {
        let body = try channel?.poll()
        hasBacklog = body != nil && count == 64
        guard let body else { break }
        try receive(Message(JSON.repair(body, for: encoding)))
      }
      switch state {
      case .stopped: if nextDeadline.map({ $0 <= now() }) == true { start() }
      case .starting(_, let deadline):
        if now() >= deadline { throw Problem("it did not answer initialize within the limit serverMilliseconds") }
      case .running: askForTokensThatAreDue()
      }
    } catch {
      fail(error)
    }
    defer { events = [] }
    return events
  }

  /// Starts the server, unless it runs or its last failure is too recent.
  package func start() {
    guard case .stopped(let retryAt) = state, retryAt <= now() else { return }
    do { channel = try launch(command) } catch { return fail(error) }
    state = .starting(request("initialize", initializeParams), deadline: now() + timing.patience)
  }

  /// Passes on a message of the editor's, after the edits that came before it.
  package func forward(_ message: Message) {
    for document in documents.values { catchUp(document) }
    switch (message.kind, state) {
    case (.response, _), (_, .running): channel?.send(message.body)
    default: if isUp { waitingForStart.append(message.body) }
    }
  }

  /// Lets the server save its state. It is killed when this object goes away.
  package func shutDown() {
    guard case .running = state else { return }
    let (id, deadline) = (request("shutdown", nil), currentInstant() + .seconds(3))
    while currentInstant() < deadline {
      let body: [UInt8]?
      do { body = try channel?.poll() } catch { return }
      if let body {
        if Message(body).kind == .response(id) { send(.notification("exit")) }
      } else {
        guard let watch else { return }
        _ = Watch.wait(for: [watch], until: deadline)
      }
    }
  }

  func send(_ message: JSON) { channel?.send(message.bytes) }

  func request(_ method: String, _ params: JSON?) -> RequestID {
    lastID += 1
    send(.request(.string(idPrefix + String(lastID)), method, params))
    return .string(idPrefix + String(lastID))
  }

  /// Only the first trouble is told.
  func complain(_ reason: String) {
    if !hasComplained {
      events.append(.notice("The language server '\(command.joined(separator: " "))' gives no colours: \(reason)."))
    }
    hasComplained = true
  }

  private func receive(_ message: Message) throws(Problem) {
    switch message.kind {
    case .response(.string(let text)) where text.hasPrefix(idPrefix):
      if case .starting(.string(text), _) = state {
        try finishStarting(message)
      } else {
        receiveTokens(message, id: .string(text))
      }
    case .request(let id, "workspace/semanticTokens/refresh"):
      send(.response(id, .success(.null)))
      for document in documents.values {
        document.refreshes += 1
        document.due = document.due ?? now() + timing.pause * (1 << min(document.refreshes - 1, 8))
      }
    case .invalid(_, let error): throw Problem("it sent nonsense: \(error.message)")
    case .notification("textDocument/publishDiagnostics"): events.append(.message(message))
    case _ where servesEditor: events.append(.message(message))
    case .request(let id, "workspace/configuration"):
      let items = (try? message.params(JSON.self))?["items"]?.elements ?? []
      send(.response(id, .success(.array(items.map { _ in .null }))))
    case .request(let id, let method):
      let isKnown = Self.requestsThatTakeNull.contains(method)
      send(.response(id, isKnown ? .success(.null) : .failure(ResponseError(.methodNotFound, "limn has no \(method)"))))
    case .notification, .response: break
    }
  }

  private func finishStarting(_ message: Message) throws(Problem) {
    let capabilities: JSON
    do { capabilities = try message.result(JSON.self)["capabilities"] ?? [:] } catch {
      throw Problem("initialize failed: \(error.message)")
    }
    encoding = capabilities["positionEncoding"]?.string.flatMap(PositionEncoding.init) ?? .utf16
    (state, legend) = (
      .running(capabilities: capabilities, since: now()),
      ServerLegend(capabilities["semanticTokensProvider"]?["legend"])
    )
    events.append(.initialized(capabilities: capabilities))
    send(.notification("initialized", [:]))
    for document in documents.values {
      catchUp(document)
      document.due = now()
    }
    for body in waitingForStart { channel?.send(body) }
    waitingForStart = []
  }

  private func fail(_ problem: Problem) {
    if case .running(_, let since) = state, now() - since > .seconds(60) { failures = 0 }
    (channel, waitingForStart, state) = (nil, [], .stopped(retryAt: now() + .milliseconds(250 << min(failures, 8))))
    failures += 1
    complain(problem.description)
    events.append(.stopped)
    for document in documents.values {
      document.serverWasLost()
      // After a few tries, only an edit starts it again, so that an idle limn stays idle.
      document.due = failures < 4 ? now() : nil
      events.append(.lostTokens(uri: document.uri))
    }
  }
}
