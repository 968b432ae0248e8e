import Configuration
import Engine
import JSON
import JSONRPC
import LSP

/// Proposes the replacement that a text processor has for what was just typed.
struct OnTypeFormattingRequest: DocumentRequestHandler {
  static let method = "textDocument/onTypeFormatting"
  let reader: DocumentReader

  /// A replacement is asked for after a space, or after its trigger. Nothing is announced if no rule has one.
  var capability: Capability? {
    .fallback("documentOnTypeFormattingProvider") {
      let replacingRules = reader.settings.processorRules.filter { $0.replacement != nil }
      let triggers = Set(replacingRules.compactMap { $0.trigger ?? $0.pattern.last.map(String.init) })
      guard !triggers.isEmpty else { return nil }
      return ["firstTriggerCharacter": " ", "moreTriggerCharacter": triggers.subtracting([" "]).sorted().json]
    }
  }

  func answer(_ params: PositionParams, about open: OpenDocument) throws(ResponseError) -> Answer<[Replacement]> {
    let offset = try reader.offset(of: params.position, in: open)
    guard let (range, text) = open.document.proposedReplacement(endingAt: offset) else { return .now([]) }
    return .now([Replacement(range: reader.positions(range, in: open), newText: text)])
  }
}
