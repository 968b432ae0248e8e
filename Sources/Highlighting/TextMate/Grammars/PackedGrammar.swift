import Resources

/// A grammar in a form that costs nothing to load: its patterns are translated, and each rule is read when it is needed.
///
/// The bytes hold a mark with the version, their own length, the scope, the injection selector, the injections, the
/// names in the repository, the offset of each rule, and the rules. Rule 0 is the grammar's root.
package struct PackedGrammar: Sendable {
  /// A rule that applies wherever a selector matches.
  struct Injection {
    let selector: String
    let rule: Int
  }

  /// The number must grow with every change to the layout or to the translation of patterns.
  private static let mark = "limn packed grammar 1"

  package let bytes: [UInt8]
  /// The file that messages name.
  package let path: String
  package let scopeName: String
  /// Whether the grammar came with limn. Users cannot mend such a grammar, so only a check tells them of its mistakes.
  package var isShipped = false
  /// Where this grammar applies when it is injected into another. It is empty for most grammars.
  let injectionSelector: String
  let injections: [Injection]
  let ruleCount: Int
  /// The names in the repository with their rules' numbers, which only other grammars ask for.
  private let exports: ArraySlice<UInt8>
  private let ruleOffsetsStart: Int

  /// Reads a grammar in JSON or as a property list.
  package init(_ file: SourceFile) throws(Problem) {
    let packer = GrammarPacker(try GrammarFile.decode(file), source: file.bytes)
    var body = PackWriter()
    body.write(packer.header.scopeName)
    body.write(packer.header.injectionSelector ?? "")
    body.write(packer.injections.count)
    for injection in packer.injections {
      body.write(injection.selector)
      body.write(injection.rule)
    }
    var exports = PackWriter()
    exports.write(packer.exports.count)
    for (name, rule) in packer.exports {
      exports.write(name)
      exports.write(rule)
    }
    body.write(exports.bytes)
    var rules = PackWriter()
    body.write(packer.rules.count)
    for rule in packer.rules {
      body.write(rules.bytes.count)
      rule.write(to: &rules)
    }

    var whole = PackWriter()
    whole.write(Self.mark)
    whole.write(body.bytes + rules.bytes)
    guard let grammar = PackedGrammar(packed: whole.bytes, path: file.path) else {
      throw Problem("this TextMate grammar is too large", in: file.path)
    }
    self = grammar
  }

  /// Takes the `bytes` of a packed grammar. The result is nil if they are of another version, or have been cut.
  package init?(packed bytes: [UInt8], path: String) {
    var reader = PackReader(bytes, at: 0)
    guard reader.string() == Self.mark, reader.number() == bytes.count - reader.offset else { return nil }
    self.bytes = bytes
    self.path = path
    scopeName = reader.string()
    injectionSelector = reader.string()
    injections = reader.list { Injection(selector: $0.string(), rule: $0.number()) }
    exports = reader.bytes()
    ruleCount = reader.number()
    ruleOffsetsStart = reader.offset
    guard ruleCount > 0, ruleCount <= bytes.count / PackReader.numberBytes else { return nil }
  }

  func rule(_ number: Int) -> PackedRule {
    var offsets = PackReader(bytes, at: ruleOffsetsStart + number * PackReader.numberBytes)
    var reader = PackReader(bytes, at: ruleOffsetsStart + ruleCount * PackReader.numberBytes + offsets.number())
    return PackedRule(from: &reader)
  }

  /// The numbers of the rules in the repository, by name.
  var repository: [String: Int] {
    var reader = PackReader(bytes, at: exports.startIndex)
    return Dictionary(reader.list { ($0.string(), $0.number()) }) { first, _ in first }
  }
}
