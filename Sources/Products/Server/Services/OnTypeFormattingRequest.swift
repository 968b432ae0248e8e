import Configuration
import Editing
import Engine
import JSON
import JSONRPC
import LSP
import Syntax
import Text

/// Proposes the replacement that a text processor has for what was just typed, or else the line's indentation.
struct OnTypeFormattingRequest: DocumentRequestHandler {
  struct Params: Decodable, Parameters {
    let position: Position
    let ch: String?
    let options: JSON?
  }

  static let method = "textDocument/onTypeFormatting"
  private static let closingBrackets = [")", "]", "}"]
  let reader: DocumentReader

  private var indents: Bool { reader.settings.indentOnType == true }

  /// A replacement is asked for after a space, or after its trigger. Nothing is announced if there is nothing to do.
  var capability: Capability? {
    .fallback("documentOnTypeFormattingProvider") {
      let replacingRules = reader.settings.processorRules.filter { $0.replacement != nil }
      var triggers = Set(replacingRules.compactMap { $0.trigger ?? $0.pattern.last.map(String.init) })
      let first = triggers.isEmpty ? "\n" : " "
      if indents { triggers.formUnion(Self.closingBrackets + ["\n"]) }
      guard !triggers.isEmpty else { return nil }
      return ["firstTriggerCharacter": first.json, "moreTriggerCharacter": triggers.subtracting([first]).sorted().json]
    }
  }

  func answer(_ params: Params, about open: OpenDocument) throws(ResponseError) -> Answer<[Replacement]> {
    let offset = try reader.offset(of: params.position, in: open)
    if let (range, text) = open.document.proposedReplacement(endingAt: offset) {
      return .now([Replacement(range: reader.positions(range, in: open), newText: text)])
    }
    let lineStart = open.text.start(ofLine: open.text.line(at: offset))
    let old = lineStart..<open.text.skippingBlanks(from: lineStart)
    let closesLine = Self.closingBrackets.contains { $0 == params.ch } && offset == old.upperBound + 1
    guard indents, params.ch == "\n" || closesLine else { return .now([]) }
    guard let tabSize = params.options?["tabSize"]?.integer else {
      throw ResponseError(.invalidParams, "options has no tabSize")
    }
    let options = FormattingOptions(tabSize: tabSize, insertSpaces: params.options?["insertSpaces"] != false)
    return .indenting(offset..<offset, of: open, style: try options.style()) { lines in
      guard let indent = lines.first?.indent, indent != open.text.string(in: old) else { return [] }
      return [Replacement(range: reader.positions(old, in: open), newText: indent)]
    }
  }
}
