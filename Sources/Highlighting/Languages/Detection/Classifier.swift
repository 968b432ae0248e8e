import Platform

/// How much each token speaks for one language, by how often it stands in Linguist's samples of that language.
///
/// A weight is the logarithm of how much likelier the token is than one that the samples lack, which so weighs nothing.
package struct TokenWeights {
  /// Weights are whole numbers, of which this many stand for a factor of e.
  static let unit = 1_000_000
  /// No token is empty, so the empty name can hold the weight that the language has before any token is seen.
  private static let priorName = ""

  private let table: HashedTable

  init(bytes: [UInt8]) { table = HashedTable(bytes: bytes) }

  /// Weighs the tokens of one language. `allTokens` counts those of all languages. All numbers must be positive.
  package init(counts: [String: Int], sampleCount: Int, allTokens: Int) {
    func weight(ofFactor factor: Double) -> Int { Int((log(factor) * Double(Self.unit)).rounded()) }
    let ownTokens = counts.values.reduce(0) { $0 + Double($1) }
    var weights = counts.mapValues { weight(ofFactor: Double($0) / ownTokens * Double(allTokens)) }
    weights[Self.priorName] = weight(ofFactor: Double(sampleCount))
    table = HashedTable(weights)
  }

  var bytes: [UInt8] { table.bytes }
  var prior: Int { weight(ofKey: HashedTable.key(Self.priorName.utf8)) }

  /// A true weight fits in 32 bits. Cutting it to them keeps a damaged file from making a sum overflow.
  func weight(ofKey key: Int) -> Int { Int(Int32(clamping: table[key] ?? 0)) }
}

/// Linguist's naive Bayes classifier, for one text.
struct Classifier {
  private let file: DetectionFile
  /// How often each token stands in the text, by its key in a `HashedTable`.
  private var counts: [Int: Int] = [:]

  init(_ text: [UInt8], file: DetectionFile) {
    self.file = file
    for token in SampleTokenizer(text) { counts[HashedTable.key(token), default: 0] += 1 }
  }

  var tokenCount: Int { counts.values.reduce(0, +) }

  /// Returns how well the text fits a language, as a natural logarithm of odds. Only differences between scores mean
  /// anything. It is nil if Linguist has no samples of the language.
  func score(ofTitle title: String) -> Double? {
    guard let weights = file.weights(ofTitle: title) else { return nil }
    let sum = counts.reduce(weights.prior) { $0 + $1.value * weights.weight(ofKey: $1.key) }
    return Double(sum) / Double(TokenWeights.unit)
  }
}
