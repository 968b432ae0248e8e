import Text
import Tokens

/// Finds the definitions that lie outside all scopes, without walking through the scopes.
///
/// It looks at a scope's children and no deeper, since that is where a function has the name that it gives to the
/// scope around it.
struct FileLevelRecorder: MatchConsumer {
  /// The built-in queries give no scope to some lists of parameters and members, such as those of an interface. The
  /// rest of the file cannot see these names.
  private static let innerKinds = Set(["variable.parameter", "variable.member", "property"].map { TokenKind($0) })

  private var recorder: FindingsRecorder
  private let slots: [SlotMeaning]
  /// The outermost scope that the walk has last entered.
  private var scope: (range: Range<Int>, depth: Int)?

  init(for query: ColourQuery) {
    recorder = FindingsRecorder(for: query, byteCount: 0)
    slots = query.slots
  }

  /// The definitions that were met, each with its colour. `range` must be that of the walk.
  func definitions(in range: Range<Int>) -> [Findings.Definition] {
    let findings = recorder.findings
    let area = findings.definitions.reduce(range) { $0.hull($1.range) }
    return Scope.fileLevelDefinitions(in: findings, canvas: Canvas(area, findings.highlights)).filter {
      !$0.isBuiltIn || !Self.innerKinds.contains($0.kind)
    }
  }

  mutating func take(_ capture: Capture, in match: Match?, text: inout NearbyText) {
    switch slots[capture.slot].role {
    case .scope:
      if match == nil, let depth = capture.depth, depth > 0, entersNode(capture.range, depth: depth) {
        scope = (capture.range, depth)
      }
    case .definition, .highlight: break
    default: return
    }
    recorder.take(capture, in: match, text: &text)
  }

  func entersNode(_ extent: Range<Int>, depth: Int) -> Bool {
    guard let scope else { return true }
    return depth <= scope.depth || !scope.range.encloses(extent)
  }
}
