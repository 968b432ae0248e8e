import Configuration
import JSON
import JSONRPC
import Platform

/// Writes a conversation as a fixture. The file is whole after each message, so it outlasts a crash.
///
/// A request stands where it was answered. Timing is not recorded: the fixture lets a document settle before each
/// request, and compares only the answers that had settled too.
package final class Recording {
  private struct UnansweredRequest {
    let id: RequestID
    let step: JSON
  }

  /// The requests whose results differ from run to run.
  private static let unrepeatable: Set = [InitializeRequest.method, StatusRequest.method]
  /// The requests before which a replay need not settle the document.
  private static let needNoSettling: Set = [SettleRequest.method, OpenRequest.method]
  /// The most ids of token arrays that are remembered. A delta from an older one is not compared.
  private static let repeatableResultLimit = 256
  /// The most unanswered requests at the end of the file, which is written again after each message.
  private static let writtenUnansweredLimit = 16

  private let file: Descriptor
  /// The size of the file without its end, which is written again each time.
  private var length = 0
  private var stepCount = 0
  private var unanswered: [UnansweredRequest] = []
  /// The step for the notification that is being handled.
  private var notification: JSON?
  /// The documents that have been changed since the last step that settles them.
  private var unsettled: Set<String> = []
  /// The recent token arrays that a replay will have too, so that deltas from them can be compared.
  private var repeatableResults: [JSON] = []

  package init(path: String) throws(SystemError) {
    file = try Files.openForWriting(path, appending: false)
    try write(#"{"format": 1, "title": "Recorded by limn \#(limnVersion)", "steps": ["#)
  }

  deinit { file.close() }

  /// `settings` are those of the user's file, which a replay does not read.
  func received(_ message: Message, settings: JSON) throws(SystemError) {
    var params = try? message.params(JSON.self)
    switch message.kind {
    case .request(let id, let method):
      if method == InitializeRequest.method { params = params.map { Self.standalone($0, settings: settings) } }
      unanswered.append(UnansweredRequest(id: id, step: ["request": .string(method), "params": params]))
      try add([])
    case .notification(let method) where method != CancelNotification.method:
      notification = ["notify": .string(method), "params": params]
      try add([])
    default: break
    }
  }

  /// A notification stands after the waiting requests that it has had answered.
  func finishNotification() throws(SystemError) {
    guard let step = notification.take() else { return }
    if let uri = Self.uri(in: step["params"]) { unsettled.insert(uri) }
    try add([step])
  }

  /// `isSettled` says of a document whether time could change an answer about it; nil if it is not open.
  func answered(_ id: RequestID, with outcome: Result<JSON, ResponseError>, isSettled: (String) -> Bool?)
    throws(SystemError)
  {
    guard var step = forget(id) else { return }
    let method = step["request"]?.string ?? ""
    var steps: [JSON] = []
    var isRepeatable = !Self.unrepeatable.contains(method)
    if let uri = Self.uri(in: step["params"]), let isSettled = isSettled(uri) {
      if unsettled.remove(uri) != nil, !Self.needNoSettling.contains(method) {
        let params: JSON = ["textDocument": ["uri": .string(uri)]]
        steps.append(["request": .string(SettleRequest.method), "params": params, "compare": false])
      }
      // A request that has nothing to tell has changed something.
      if outcome == .success(.null) { unsettled.insert(uri) }
      isRepeatable = isSettled
    }
    switch outcome {
    case .success(let result):
      if let name = result["resultId"] {
        let base = step["params"]?["previousResultId"]
        let isComparable = base.map { result["edits"] != nil && repeatableResults.contains($0) } ?? true
        if isRepeatable { repeatableResults = repeatableResults.suffix(Self.repeatableResultLimit - 1) + [name] }
        isRepeatable = isRepeatable && isComparable
      }
      if isRepeatable { step["result"] = result } else { step["compare"] = false }
    case .failure(let error) where error.isAboutTiming(isSettled: isRepeatable): return try add(steps)
    case .failure(let error): step["error"] = ["code": .integer(error.code)]
    }
    try add(steps + [step])
  }

  /// Stops waiting for the answer to a request, such as one that goes to another server, and returns its step.
  @discardableResult
  func forget(_ id: RequestID) -> JSON? {
    unanswered.firstIndex { $0.id == id }.map { unanswered.remove(at: $0).step }
  }

  private func add(_ steps: [JSON]) throws(SystemError) {
    let text = lines(steps)
    stepCount += steps.count
    try write(text)
  }

  /// Unanswered requests end the file, since one of them may be what the daemon died of.
  private func write(_ text: String) throws(SystemError) {
    var unfinished = unanswered.suffix(Self.writtenUnansweredLimit).map { request in
      JSON.object((request.step.members ?? []) + [JSON.Member("compare", false)])
    }
    if let notification { unfinished.append(notification) }
    let end = lines(unfinished) + "\n]}\n"
    try file.replaceEnd(from: length, with: Array((text + end).utf8))
    length += text.utf8.count
  }

  private func lines(_ steps: [JSON]) -> String {
    zip(stepCount..., steps).map { ($0 == 0 ? "\n  " : ",\n  ") + $1.description }.joined()
  }

  /// The document that a message names. A command names it in its first argument.
  private static func uri(in params: JSON?) -> String? {
    (params?["arguments"]?.elements?.first ?? params)?["textDocument"]?["uri"]?.string
  }

  /// The parameters of `initialize` with all settings in them, and no server to start.
  private static func standalone(_ params: JSON, settings: JSON) -> JSON {
    let options = params["initializationOptions"]
    var merged = settings
    for member in (options?["limn"] ?? options)?.members ?? [] {
      guard member.name == "limits" else {
        merged[member.name] = member.value
        continue
      }
      for limit in member.value.members ?? [] { merged.set(["limits", limit.name], to: limit.value) }
    }
    merged["servers"] = nil
    var params = params
    params["processId"] = .null
    params["initializationOptions"] = merged
    return params
  }
}

extension ResponseError {
  /// Whether a replay, with its other timing, might not get this error.
  fileprivate func isAboutTiming(isSettled: Bool) -> Bool {
    switch Code(rawValue: code) {
    case .requestCancelled, .contentModified: true
    case .requestFailed: !isSettled
    default: false
    }
  }
}
