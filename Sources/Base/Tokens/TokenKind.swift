import Platform

/// An interned token name, such as `keyword.return`. The numbers hold within one process only.
@usableFromInline package struct TokenKind: Hashable, Sendable {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) { self.rawValue = rawValue }

  /// The kind of text that is known to have no colour.
  @inlinable package static var plain: Self { Self(rawValue: 0) }
  /// The kind of text about which a layer has nothing to say, so that the layer below shows.
  @inlinable package static var unknown: Self { Self(rawValue: 1) }

  @inlinable package static func == (left: Self, right: Self) -> Bool { left.rawValue == right.rawValue }

  /// The names that have a number. The first two are those of `plain` and `unknown`.
  private struct NameTable {
    private(set) var names = ["none", "lexer"]
    private var numbers: [String: UInt16] = ["none": 0, "lexer": 1]

    func contains(_ name: String) -> Bool { numbers[name] != nil }

    /// The number of a name, which gets one if it is new. Nil if no number is left.
    mutating func intern(_ name: String) -> UInt16? {
      if let number = numbers[name] { return number }
      guard let number = UInt16(exactly: names.count) else { return nil }
      names.append(name)
      numbers[name] = number
      return number
    }
  }

  private static let table = Monitor(NameTable())

  /// The longest name that a client may supply. Names are never freed.
  private static let suppliedNameByteLimit = 256
  /// Clients may add names until a quarter of the numbers are taken. The rest are kept for queries.
  private static let suppliedNumberLimit = 1 << 14
  /// The most dots at which a name is split, since its lineage takes room in the square of its parts.
  private static let lineageSplitLimit = 15

  /// Interns a name. When all 65,536 numbers are taken, further names are plain.
  package init(_ name: String) {
    rawValue = Self.table.update { $0.intern(name) } ?? Self.plain.rawValue
  }

  /// Interns a name that a client chose. Fails if it is too long, or would take one of the numbers that queries need.
  package init?(supplied name: String) {
    guard name.utf8.count <= Self.suppliedNameByteLimit else { return nil }
    let hasRoom = Self.table.update { $0.contains(name) || $0.names.count < Self.suppliedNumberLimit }
    guard hasRoom else { return nil }
    self.init(name)
  }

  package var name: String { Self.table.update { $0.names[Int(rawValue)] } }

  /// The name and its fallbacks: `a.b.c`, `a.b`, `a`.
  package var lineage: [String] {
    let parts = name.split(separator: ".", maxSplits: Self.lineageSplitLimit)
    return parts.indices.reversed().map { parts[...$0].joined(separator: ".") }
  }
}

/// A value per token kind, worked out on first use.
@usableFromInline package struct TokenKindTable<Value> {
  @usableFromInline var values: [Value?] = []
  @usableFromInline let make: (TokenKind) -> Value

  package init(_ make: @escaping (TokenKind) -> Value) { self.make = make }

  @inlinable package subscript(kind: TokenKind) -> Value {
    mutating get {
      let index = Int(kind.rawValue)
      if index < values.count, let value = values[index] { return value }
      while values.count <= index { values.append(nil) }
      let value = make(kind)
      values[index] = .some(value)
      return value
    }
  }

  /// Replaces a value that has been worked out.
  @inlinable package mutating func store(_ value: Value, for kind: TokenKind) { values[Int(kind.rawValue)] = value }
}
