import Platform

/// Values that are worked out once, and shared by all listings and threads. For a short text, making a format's markup
/// would take as long as writing it.
final class Memo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private let values = Monitor<[Key: Value]>([:])

  func value(for key: Key, make: (Key) -> Value) -> Value {
    values.update { values in
      if let known = values[key] { return known }
      let value = make(key)
      values[key] = value
      return value
    }
  }
}
