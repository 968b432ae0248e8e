import Synchronization

/// An interned token name, such as `keyword.return`. The numbers hold within one process only.
@usableFromInline package struct TokenKind: Hashable, Sendable {
  @usableFromInline package let rawValue: UInt16

  @inlinable package init(rawValue: UInt16) { self.rawValue = rawValue }

  /// Known to have no colour.
  @inlinable package static var plain: Self { Self(rawValue: 0) }
  /// This layer has nothing to say here, so the one below shows.
  @inlinable package static var unknown: Self { Self(rawValue: 1) }

  @inlinable package static func == (left: Self, right: Self) -> Bool { left.rawValue == right.rawValue }

  private static let table = Mutex((names: ["none", "lexer"], numbers: ["none": UInt16(0), "lexer": 1]))

  /// When all 65,536 numbers are taken, further names are plain.
  package init(_ name: String) {
    rawValue = Self.table.withLock { table in
      if let number = table.numbers[name] { return number }
      guard let number = UInt16(exactly: table.names.count) else { return 0 }
      table.names.append(name)
      table.numbers[name] = number
      return number
    }
  }

  /// For a name that a client chose. Nil if it is too long, or would take one of the numbers that queries need.
  package init?(supplied name: String) {
    guard name.utf8.count <= 256, Self.table.withLock({ $0.numbers[name] != nil || $0.names.count < 1 << 14 }) else {
      return nil
    }
    self.init(name)
  }

  package var name: String { Self.table.withLock { $0.names[Int(rawValue)] } }

  /// The name and its fallbacks: `a.b.c`, `a.b`, `a`.
  package var lineage: [String] {
    let parts = name.split(separator: ".", maxSplits: 15)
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
