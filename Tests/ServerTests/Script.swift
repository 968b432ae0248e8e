import JSON
import JSONRPC
import Platform
import Resources
import Server
import TestSupport
import Testing
import Text
import Upstream

/// A language server that does what a test tells it to. It answers `initialize` by itself.
final class Script {
  final class Channel: ServerChannel {
    var received: [JSON] = []
    var outbox: [[UInt8]] = []
    var isDead = false
    var answersShutdown = true
    var answersInitialize = true
    /// What was sent too deeply nested for `received`.
    var deepBodies: [[UInt8]] = []
    let capabilities: JSON

    init(_ capabilities: JSON) { self.capabilities = capabilities }

    var watch: Watch? { nil }

    func send(_ body: [UInt8]) {
      guard let message = try? JSON.decode(JSON.self, from: body) else { return deepBodies.append(body) }
      received.append(message)
      if message["method"] == "shutdown", answersShutdown { say(["id": message["id"], "result": .null]) }
      if message["method"] == "initialize", answersInitialize {
        say(["id": message["id"], "result": ["capabilities": capabilities]])
      }
    }

    func say(_ message: JSON) {
      var message = message
      message["jsonrpc"] = "2.0"
      outbox.append(message.bytes)
    }

    func poll() throws(Problem) -> Framer.Frame? {
      if isDead { throw Problem("it died") }
      return outbox.isEmpty ? nil : .message(outbox.removeFirst())
    }

    func all(_ method: String) -> [JSON] { received.filter { $0["method"]?.string?.hasSuffix(method) == true } }

    func last(_ method: String) throws -> JSON {
      try #require(all(method).last)
    }
  }

  private(set) var channels: [Channel] = []
  var capabilities: JSON = [
    "hoverProvider": true, "textDocumentSync": ["change": 2, "save": true],
    "semanticTokensProvider": [
      "legend": ["tokenTypes": ["macro", "string"], "tokenModifiers": []], "full": ["delta": true],
    ],
  ]

  func editor(
    _ text: String, fronted: Bool = false, encoding: PositionEncoding = .utf16,
    capabilities offered: JSON = Editor.fullCapabilities
  ) throws -> Editor {
    let upstreams = Upstreams(fronting: fronted ? ["mock"] : []) { [self] _ in
      channels.append(Channel(capabilities))
      return channels[channels.count - 1]
    }
    let editor = try Editor(
      text, "c", encoding: encoding, capabilities: offered, options: ["servers": ["c": ["command": ["mock"]]]],
      upstreams: upstreams)
    idle(editor)
    return editor
  }

  var channel: Channel { channels[channels.count - 1] }

  func idle(_ editor: Editor, for time: Duration = .zero) {
    editor.workers.now += time
    repeat { while editor.server.work() {} } while editor.workers.finishJobs()
  }

  func answer(_ result: JSON, to method: String = "full") throws {
    channel.say(["id": try channel.last(method)["id"], "result": result])
  }
}
