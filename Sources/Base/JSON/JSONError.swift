/// JSON that cannot be read, or that is not what was expected.
package struct JSONError: Error, CustomStringConvertible {
  package let description: String

  /// Puts a decoder's error into plain words. `syntaxFault` is asked where the decoder names no place.
  package init(_ error: any Error, syntaxFault: () -> String? = { nil }) {
    switch error as? DecodingError {
    case .keyNotFound(let key, let context):
      description = "\(Self.describe(context.codingPath + [key])) is missing"
    case .typeMismatch(let type, let context), .valueNotFound(let type, let context):
      description = "\(Self.describe(context.codingPath)) must be \(Self.describe(type))"
    case .dataCorrupted(let context) where !context.codingPath.isEmpty:
      // An enum's decoder starts its message with these words when no case has the value.
      let isChoice = context.debugDescription.hasPrefix("Cannot initialize")
      let complaint = isChoice ? " is none of the values that it can have" : ": \(context.debugDescription)"
      description = Self.describe(context.codingPath) + complaint
    case .dataCorrupted:
      description = "not valid JSON: " + (syntaxFault() ?? "a number is out of range, or an escape is malformed")
    default:
      description = "an escape or a number is malformed, or a number is not whole where it must be"
    }
  }

  /// A place in a document, written like `ranges[0].start`.
  private static func describe(_ keys: [any CodingKey]) -> String {
    let steps = keys.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
    let path = steps.joined().drop { $0 == "." }
    return path.isEmpty ? "the value" : String(path)
  }

  /// What JSON calls the values of a Swift type.
  private static func describe(_ type: Any.Type) -> String {
    let wordsByPrefix = [
      "Int": "a whole number", "UInt": "a whole number", "Double": "a number", "String": "a string",
      "Bool": "true or false", "Array": "an array", "Unkeyed": "an array",
    ]
    let name = String(describing: type)
    return wordsByPrefix.first { name.hasPrefix($0.key) }?.value ?? "an object"
  }
}
