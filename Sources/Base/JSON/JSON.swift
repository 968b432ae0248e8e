// JSON reads and writes the format of the protocol, the settings and the themes.
//
// The `JSON` type is a value that is built from literals and written straight to bytes. `JSON.decode` reads any
// `Decodable` type with Foundation's decoder. When that fails, `JSONError` says why in plain words, with the line and
// column that `SyntaxFault` finds.

/// A JSON value whose objects keep their order.
package enum JSON: Equatable, Sendable {
  package struct Member: Equatable, Sendable {
    package var name: String
    package var value: JSON

    package init(_ name: String, _ value: JSON) {
      self.name = name
      self.value = value
    }
  }

  case null
  case bool(Bool)
  case integer(Int)
  case real(Double)
  case string(String)
  case array([JSON])
  case object([Member])
  /// Text that is JSON already. Token arrays are written straight to bytes.
  case raw([UInt8])

  /// The member of this name. Setting nil removes it. Setting a member of anything but an object makes that an object.
  package subscript(name: String) -> JSON? {
    get { members?.first { $0.name == name }?.value }
    set {
      var members = members ?? []
      let index = members.firstIndex { $0.name == name } ?? members.count
      if index < members.count { members.remove(at: index) }
      if let newValue { members.insert(Member(name, newValue), at: index) }
      self = .object(members)
    }
  }

  /// Sets a member of a member, making objects on the way.
  package mutating func set(_ path: [String], to value: JSON?) {
    guard let name = path.first else { return }
    var inner = self[name] ?? [:]
    inner.set(Array(path.dropFirst()), to: value)
    self[name] = path.count == 1 ? value : inner
  }

  package var members: [Member]? { if case .object(let members) = self { members } else { nil } }
  package var elements: [JSON]? { if case .array(let elements) = self { elements } else { nil } }
  package var string: String? { if case .string(let string) = self { string } else { nil } }
  package var integer: Int? { if case .integer(let integer) = self { integer } else { nil } }

  package static func strings(_ strings: some Sequence<String>) -> JSON { .array(strings.map(JSON.string)) }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation,
  ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  package init(booleanLiteral value: Bool) { self = .bool(value) }
  package init(integerLiteral value: Int) { self = .integer(value) }
  package init(stringLiteral value: String) { self = .string(value) }
  package init(arrayLiteral elements: JSON...) { self = .array(elements) }

  /// A member whose value is nil is left out.
  package init(dictionaryLiteral members: (String, JSON?)...) {
    self = .object(members.compactMap { name, value in value.map { Member(name, $0) } })
  }
}

extension JSON: Decodable {
  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  /// The deepest nesting of a value whose type is not known. Each wrong guess at a type makes an error, which takes
  /// Foundation time in the square of the depth.
  private static let valueDepthLimit = 64

  /// A decoder does not know the order of an object's members, so they are sorted.
  package init(from decoder: any Decoder) throws {
    let single = try decoder.singleValueContainer()
    if single.decodeNil() {
      self = .null
    } else if let string = try? single.decode(String.self) {
      self = .string(string)
    } else if let integer = try? single.decode(Int.self) {
      self = .integer(integer)
    } else if decoder.codingPath.count > Self.valueDepthLimit {
      throw DecodingError.dataCorruptedError(
        in: single, debugDescription: "it nests more than \(Self.valueDepthLimit) deep")
    } else if let object = try? decoder.container(keyedBy: Name.self) {
      let keys = object.allKeys.sorted { $0.stringValue < $1.stringValue }
      self = .object(try keys.map { Member($0.stringValue, try object.decode(JSON.self, forKey: $0)) })
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try single.decode([JSON].self))
    } else if let bool = try? single.decode(Bool.self) {
      self = .bool(bool)
    } else {
      self = .real(try single.decode(Double.self))
    }
  }
}
