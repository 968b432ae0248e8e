// Replay plays recorded conversations against a daemon, for `limn replay` and for the tests.
//
// A `Fixture` is one conversation with the replies that it expects. It is played over a `ServerConnection`, which
// starts the daemon and acts as its client, and it reports each reply that differs.

import JSON
import JSONRPC
import Platform
import Resources

/// A conversation with the daemon, and the replies that it should get. `protocol/README.md` describes the format.
package struct Fixture {
  /// The members that say what a step does. Each step has exactly one of them.
  private static let verbs = ["request", "notify", "expect", "raw"]

  package let path: String
  package private(set) var json: JSON
  /// Whether the server died or fell silent, so that the later steps were not played.
  package private(set) var wasCutShort = false

  package init(_ file: SourceFile) throws(Problem) {
    path = file.path
    do { json = try JSON.decode(from: file.bytes) } catch { throw Problem(error.description, in: file.path) }
    guard json["format"] == 1 else {
      throw Problem("a fixture needs \"format\": 1, the only one that this limn reads", in: path)
    }
    guard let steps = json["steps"]?.elements else { throw Problem("a fixture needs \"steps\", an array", in: path) }
    for (number, step) in zip(1..., steps) {
      let verbCount = Self.verbs.count { step[$0]?.string != nil }
      guard verbCount == 1 else {
        throw Problem("step \(number) needs one of \(Self.verbs.joined(separator: ", ")), with a string", in: path)
      }
    }
  }

  package var steps: [JSON] { json["steps"]?.elements ?? [] }

  /// Plays the conversation, and returns how the replies differ from the expected ones. Those expectations are
  /// replaced in `json` by what came.
  package mutating func play(on server: ServerConnection) -> [Problem] {
    var steps = steps
    var differences: [Problem] = []
    var place = "initialize"
    do {
      if let params = json["initialize"] {
        if let error = try server.request("initialize", params)["error"] { throw Problem("it failed: \(error)") }
        server.notify("initialized", [:])
      }
      for (index, step) in steps.enumerated() {
        place = "step \(index + 1), \(step["request"]?.string ?? step["expect"]?.string ?? "raw")"
        guard let actual = try Self.play(step, on: server), let difference = Self.difference(of: actual, from: step)
        else { continue }
        differences.append(Problem("\(place): \(difference)", in: path))
        let expectationKeys = step["expect"] == nil ? ["result", "error"] : ["params"]
        for key in expectationKeys { steps[index][key] = actual[key] }
      }
    } catch {
      differences.append(Problem("\(place): \(error)", in: path))
      wasCutShort = true
    }
    json["steps"] = .array(steps)
    return differences
  }

  /// The fixture as it is written to its file.
  package var text: String { json.inReadingOrder.formatted() + "\n" }

  /// Plays one step, and returns the message to compare with it, if there is one.
  private static func play(_ step: JSON, on server: ServerConnection) throws(Problem) -> JSON? {
    if let method = step["request"]?.string { return try server.request(method, step["params"]) }
    if let method = step["expect"]?.string { return try server.message(method) }
    if let method = step["notify"]?.string { server.notify(method, step["params"]) }
    guard let body = step["raw"]?.string else { return nil }
    server.send(bytes: Framer.frame(Array(body.utf8)))
    return try server.response(to: step["id"] ?? .null)
  }

  /// How a message from the server differs from what a step expects, or nil if it does not.
  private static func difference(of actual: JSON, from step: JSON) -> String? {
    guard step["compare"] != false else { return nil }
    guard step["expect"] == nil else {
      return step["params"].flatMap { (actual["params"] ?? .null).difference(from: $0, at: "params") }
    }
    let key = actual["error"] == nil ? "result" : "error"
    let value = actual[key] ?? .null
    guard let expected = step[key] else { return "expected no \(key), but got \(value.formatted(indent: 2))" }
    return value.difference(from: expected, at: key)
  }
}

extension JSON {
  /// The first place where this is not as expected. An object may have more members, as the protocol may grow.
  package func difference(from expected: JSON, at path: String) -> String? {
    if let wanted = expected.members, members != nil {
      return wanted.lazy.compactMap { member in
        guard let value = self[member.name] else {
          return "\(path).\(member.name) is missing; \(path) is \(formatted(indent: 2))"
        }
        return value.difference(from: member.value, at: "\(path).\(member.name)")
      }.first
    }
    // An array of numbers is reported whole, since one number of a token array says little.
    if let wanted = expected.elements, let elements, wanted.count == elements.count, wanted.first?.integer == nil {
      return wanted.indices.lazy.compactMap { elements[$0].difference(from: wanted[$0], at: "\(path)[\($0)]") }.first
    }
    guard self != expected else { return nil }
    return "\(path) differs\n  expected \(expected.formatted(indent: 2))\n  but got  \(formatted(indent: 2))"
  }

  private static let readingOrder = [
    "format", "title", "about", "arguments", "initialize", "steps", "note", "request", "notify", "expect", "raw", "id",
    "params", "textDocument", "uri", "languageId", "version", "resultId", "position", "range", "start", "end", "line",
    "character", "deleteCount", "name", "code",
  ]

  /// This value with its members in an order that reads well, since decoding loses the order that they had.
  package var inReadingOrder: JSON {
    func rank(_ member: Member) -> Int { Self.readingOrder.firstIndex(of: member.name) ?? .max }
    if let members {
      return .object(members.sorted { rank($0) < rank($1) }.map { Member($0.name, $0.value.inReadingOrder) })
    }
    return elements.map { .array($0.map(\.inReadingOrder)) } ?? self
  }
}
