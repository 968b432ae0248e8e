import Tokens

/// The colours that an editor has without limn. A token covers them, so limn leaves out a token whose standard type
/// says less than they do.
package enum OwnColours: Sendable {
  /// The editor shows only what limn sends.
  case none
  /// The editor has a highlighter of its own, such as Vim's syntax files.
  case general
  /// VS Code's grammars tell more apart than most.
  case vsCode

  /// No standard type stands for these names, or for those that refine them. The nearest type makes `None` look like
  /// any variable, `TODO` like any comment, and a heading like a keyword.
  private static let namesWithNoType: Set = [
    "variable.builtin", "variable.parameter.builtin", "constant.builtin", "type.builtin", "module.builtin",
    "boolean", "label", "character", "string.special", "keyword.import", "keyword.directive",
    "keyword.type", "keyword.modifier", "keyword.operator", "comment.error", "comment.warning", "comment.todo",
    "comment.note", "markup", "diff", "tag",
  ]
  /// These have a type, but it hides a regex's parts, turns `__init__` into a class, or flattens the tags of a comment.
  private static let namesThatEditorsRefine: Set = ["operator", "constructor", "attribute"]
  /// VS Code gives every keyword the colour of `if`, and an escape that of a whole regex. Its grammars also find regexes
  /// and placeholders in strings, and colour keys and the tags in documentation.
  private static let namesThatVSCodeRefines: Set = ["keyword", "string", "property", "comment.documentation"]

  func sayMore(thanTheStandardTypeOf kind: TokenKind) -> Bool {
    guard self != .none else { return false }
    // A plain variable is a name of which limn knows nothing more, while the editor may have it in a list.
    if kind.name == "variable" { return true }
    return kind.lineage.contains { name in
      if Self.namesWithNoType.contains(name) || Self.namesThatEditorsRefine.contains(name) { return true }
      return self == .vsCode && Self.namesThatVSCodeRefines.contains(name)
    }
  }
}
