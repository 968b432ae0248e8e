import JSON
import JSONRPC
import Platform
import Replay
import Testing

/// A real daemon that knows the toy grammar, under a cap on its memory and its processor time.
package final class Session {
  package let scratch: Scratch
  package let server: ServerConnection
  private var version = 1

  /// `call` is what follows `limn serve` in a shell.
  package init(limits: JSON = [:], files: [String: String] = [:], call: String = "", capabilities: JSON = [:]) throws {
    scratch = try Scratch(ToyGrammar.files.merging(files) { $1 })
    try ToyGrammar.install(in: scratch)
    let script = "ulimit -S -d \(1 << 20) -t 100; exec \"$0\" serve \(call.isEmpty ? "2>errors" : call)"
    server = try ServerConnection(scratch.environment + ["bash", "-c", script, Project.limn], patience: .seconds(120))
    _ = try server.request("initialize", ["capabilities": capabilities, "initializationOptions": ["limits": limits]])
  }

  package func open(_ uri: String, _ text: String) {
    server.notify("textDocument/didOpen", ["textDocument": ["uri": .string(uri), "version": 1, "text": .string(text)]])
  }

  package func change(_ uri: String, _ change: JSON) {
    version += 1
    let identifier: JSON = ["uri": .string(uri), "version": .integer(version)]
    server.notify("textDocument/didChange", ["textDocument": identifier, "contentChanges": [change]])
  }

  package func setText(_ uri: String, _ text: String) { change(uri, ["text": .string(text)]) }

  @discardableResult
  package func ask(_ method: String, _ uri: String, range: JSON? = nil) throws -> JSON {
    try #require(server.request(method, ["textDocument": ["uri": .string(uri)], "range": range])["result"])
  }

  package func layers(_ uri: String) throws -> JSON? { try ask("limn/settle", uri)["layers"] }

  package func names(_ uri: String, range: JSON? = nil) throws -> [String] {
    try ask("limn/tokens", uri, range: range)["tokens"]?.elements?.compactMap { $0["name"]?.string } ?? []
  }

  package func status() throws -> JSON { try #require(server.request("limn/status")["result"]) }

  package var warnings: [String] { texts(of: ["window/showMessage"]) }

  /// All that the client has been told, once the daemon has caught up.
  package func notices() throws -> [String] {
    for _ in 0..<2 { _ = try status() }
    return texts(of: ["window/showMessage", "window/logMessage"])
  }

  /// A number in the daemon's `/proc` status.
  package func figure(_ name: String) throws -> Int {
    let lines = String(decoding: try Files.read("/proc/\(server.process.identifier)/status"), as: UTF8.self)
    let line = try #require(lines.split(separator: "\n").first { $0.hasPrefix(name + ":") })
    return try #require(Int(line.filter(\.isNumber)))
  }

  private func texts(of methods: [JSON?]) -> [String] {
    server.inbox.filter { methods.contains($0["method"]) }.compactMap { $0["params"]?["message"]?.string }
  }
}
