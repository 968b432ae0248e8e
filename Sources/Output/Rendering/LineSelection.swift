/// The lines that a user asks for, by their numbers or by their distance from the end.
package struct LineSelection: Sendable {
  private enum Bound {
    case number(Int)
    /// The last line is 0 lines before the end.
    case beforeLast(Int)

    var number: Int? { if case .number(let number) = self { number } else { nil } }
  }

  /// Sums of numbers up to this cannot overflow, and no text has more lines.
  private static let numberLimit = Int.max / 4

  private var spans: [(first: Bound, last: Bound)]

  package static let all = LineSelection([1...Int.max])

  package init(_ ranges: [ClosedRange<Int>]) { spans = ranges.map { (.number($0.lowerBound), .number($0.upperBound)) } }

  /// Reads ranges such as `7`, `10:20`, `10-20`, `10:`, `:20`, `10:+5`, `10:-5`, `-10:`, `:-3`, `10::2` and `10:20:2`.
  /// They mean what they do in bat. The result is nil if any is malformed.
  package init?(reading texts: [Substring]) {
    spans = texts.compactMap(Self.span)
    guard spans.count == texts.count else { return nil }
  }

  /// The ranges of line numbers, or nil if any counts from the end.
  package var numbers: [ClosedRange<Int>]? {
    spans.allSatisfy { $0.first.number != nil && $0.last.number != nil } ? numbers(lastLine: 0) : nil
  }

  /// Returns the ranges of line numbers in order, and with those joined that overlap or meet.
  package func numbers(lastLine: Int) -> [ClosedRange<Int>] {
    func number(_ bound: Bound) -> Int {
      switch bound {
      case .number(let number): number
      case .beforeLast(let count): lastLine - count
      }
    }
    var joined: [ClosedRange<Int>] = []
    let pairs = spans.map { (first: max(1, number($0.first)), last: number($0.last)) }.filter { $0.first <= $0.last }
    for (first, last) in pairs.sorted(by: <) {
      if let previous = joined.last, first - 1 <= previous.upperBound {
        joined[joined.count - 1] = previous.lowerBound...max(last, previous.upperBound)
      } else {
        joined.append(first...last)
      }
    }
    return joined
  }

  private static func span(_ text: Substring) -> (first: Bound, last: Bound)? {
    let parts = text.split(separator: text.contains(":") ? ":" : "-", omittingEmptySubsequences: false)
    guard !text.isEmpty, let start = parts.first, let end = parts.prefix(2).last, parts.count <= 3 else { return nil }
    if parts.count == 3 {
      guard text.contains(":"), let first = count(start), let last = end.isEmpty ? first : count(end),
        let context = count(parts[2]), first >= 1, first <= last
      else { return nil }
      return (.number(first - context), .number(last + context))
    }
    if start.first == "-" {
      return end.isEmpty ? count(start.dropFirst()).map { (.beforeLast($0 - 1), .number(.max)) } : nil
    }
    if start.isEmpty, end.first == "-" { return count(end.dropFirst()).map { (.number(1), .beforeLast($0)) } }
    guard let first = start.isEmpty ? 1 : Int(start), first >= 1 else { return nil }
    if parts.count == 2, end.first == "+" || end.first == "-" {
      guard let distance = count(end.dropFirst()), first <= numberLimit else { return nil }
      return end.first == "+"
        ? (.number(first), .number(first + distance)) : (.number(first - distance), .number(first))
    }
    guard let last = end.isEmpty ? .max : Int(end), first <= last else { return nil }
    return (.number(first), .number(last))
  }

  private static func count(_ digits: Substring) -> Int? {
    guard digits.allSatisfy(\.isNumber), let number = Int(digits), number <= numberLimit else { return nil }
    return number
  }
}
