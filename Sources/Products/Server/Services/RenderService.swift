import Configuration
import Engine
import JSON
import JSONRPC
import Platform

/// Writes texts as `limn highlight` does. The server is given one, because the command defines the options.
package protocol Renderer: AnyObject {
  /// Checks the options, and returns the work that is left, which can run on any thread.
  func job(for text: String, options: [JSON.Member], settings: Settings, limits: Limits) throws -> RenderJob
  /// Drops all that has been worked out from the settings and limits, and from the themes' files.
  func forgetSettings()
}

package typealias RenderJob = @Sendable () -> RenderedText

package struct RenderedText: JSONConvertible, Sendable {
  private let language: String
  private let output: String
  /// The messages for the user that came up on the way.
  fileprivate let notices: [String]

  package init(language: String, output: [UInt8], notices: [String]) {
    self.language = language
    self.output = String(decoding: output, as: UTF8.self)
    self.notices = notices
  }

  var json: JSON { ["language": language.json, "output": output.json] }
}

/// Owns the `limn/render` requests that have no answer yet. They run one at a time, in order, and on a thread beside the
/// loop, so that no keystroke waits for one.
final class RenderService {
  /// While this many requests wait, further messages stay in the pipe.
  private static let queueLimit = 256
  /// While no document is open, a text up to this size is rendered on the loop. It takes milliseconds at most, and for a
  /// snippet the way to a thread and back would be much of the time.
  private static let inlineByteLimit = 16 << 10

  private let renderer: (any Renderer)?
  private let highlighter: Highlighter
  private let documents: DocumentStore
  private let configuration: ConfigurationService
  private let connection: Connection
  private var waiting: [(id: RequestID, job: RenderJob)] = []
  /// The job that the thread has. Its id is nil once the request has been cancelled.
  private var running: (id: RequestID?, alarm: Alarm)?
  private let finished = Monitor<RenderedText?>(nil)

  init(
    _ renderer: (any Renderer)?, highlighter: Highlighter, documents: DocumentStore,
    configuration: ConfigurationService, connection: Connection
  ) {
    self.renderer = renderer
    self.highlighter = highlighter
    self.documents = documents
    self.configuration = configuration
    self.connection = connection
  }

  var owesAnswers: Bool { running?.id != nil || !waiting.isEmpty }
  var isFull: Bool { waiting.count >= Self.queueLimit }
  /// A congested client gets no answers, so a finished job must not wake the loop then.
  var watches: [Watch] { connection.isCongested ? [] : running.map { [$0.alarm.watch] } ?? [] }

  func adoptSettings() { renderer?.forgetSettings() }

  func answer(_ text: String, options: [JSON.Member]) throws(ResponseError) -> Answer<RenderedText> {
    guard let renderer else { throw ResponseError(.methodNotFound, "this server was given no renderer") }
    let job: RenderJob
    do {
      job = try renderer.job(for: text, options: options, settings: configuration.settings, limits: highlighter.limits)
    } catch {
      throw ResponseError(.invalidParams, "\(error)")
    }
    let runsInline = running == nil && documents.all.isEmpty && text.utf8.count <= Self.inlineByteLimit
    return .delegated { [self] id in
      guard !runsInline else { return reply(id, job()) }
      waiting.append((id, job))
      startNext()
    }
  }

  /// Answers the request that the thread has finished, if any, and starts the next.
  func collect() {
    guard let done = running, !connection.isCongested, let result = finished.update({ $0.take() }) else { return }
    running = nil
    reply(done.id, result)
    startNext()
  }

  /// Refuses a request that has no answer yet. A job that has started runs to its end.
  func cancel(_ id: RequestID) {
    if running?.id == id {
      running?.id = nil
    } else if let index = waiting.firstIndex(where: { $0.id == id }) {
      waiting.remove(at: index)
    } else {
      return
    }
    connection.reject(id, .cancelled)
  }

  private func startNext() {
    while running == nil, !waiting.isEmpty {
      let (id, job) = waiting.removeFirst()
      do {
        let alarm = try Alarm()
        try startThread { [finished] in
          let result = job()
          finished.update { $0 = result }
          alarm.ring()
        }
        running = (id, alarm)
      } catch {
        connection.reject(id, ResponseError(.requestFailed, "no thread could be started: \(error)"))
      }
    }
  }

  private func reply(_ id: RequestID?, _ result: RenderedText) {
    for notice in result.notices { connection.notifyClient(.warning, notice) }
    if let id { connection.reply(id, result.json) }
  }
}

/// Writes a text in one of the output formats. It opens no document.
struct RenderRequest: RequestHandler {
  struct Params: Parameters {
    let text: String
    /// All other members.
    let options: [JSON.Member]

    init(_ message: Message) throws(ResponseError) {
      let (json, lifted) = try message.params(JSON.self) { $0["text"]?.string }
      guard let text = json["text"]?.string else { throw ResponseError(.invalidParams, "text must be a string") }
      self.text = lifted.map { String(decoding: $0, as: UTF8.self) } ?? text
      options = json.members?.filter { $0.name != "text" } ?? []
    }
  }

  static let method = "limn/render"
  let renders: RenderService

  func answer(_ params: Params) throws(ResponseError) -> Answer<RenderedText> {
    try renders.answer(params.text, options: params.options)
  }
}
