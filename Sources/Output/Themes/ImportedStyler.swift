import Scopes
import Tokens

/// Gives the styles of an imported theme in one language.
struct ImportedStyler {
  static let string = TokenKind("string")

  private let semantic: SemanticRules
  private let language: String?
  private let names: NameScopes
  private var matcher: ScopeMatcher
  private var stylesByKind: [TokenKind: Style] = [:]

  init(_ rules: ImportedRules, language: String?) {
    self.language = language
    semantic = rules.semantic
    names = NameScopes(language: language)
    matcher = ScopeMatcher(rules.scopes)
  }

  mutating func style(for scopes: ScopeStack) -> Style { matcher.style(of: scopes) }

  /// Returns the style of text that has only the language's own scope.
  mutating func rootStyle() -> Style { style(ofStack: names.root) }

  /// Returns the style of a token that has only a name. Such a name comes from a tree or a language server, so the
  /// theme's semantic colours win over those of its scopes, as they do in VS Code.
  mutating func style(for kind: TokenKind) -> Style {
    if let known = stylesByKind[kind] { return known }
    let rootStyle = rootStyle()
    let stacks = names.stacks(for: kind)
    let styles = stacks.map { self.style(ofStack: $0) }
    var style = styles.first { $0 != rootStyle } ?? rootStyle
    if let semanticClass = NameScopes.semanticClass(of: kind) {
      style = semantic.applied(to: style, for: semanticClass, in: language)
    }
    stylesByKind[kind] = style
    return style
  }

  /// Returns the scopes of a string's two quotes, or nil if they look like the rest of the string.
  mutating func quoteStacks() -> (opening: ScopeStack, closing: ScopeStack)? {
    guard let string = names.stacks(for: Self.string).first.flatMap(Self.stack) else { return nil }
    guard string.scope.isScope(within: "string") else { return nil }
    let opening = ScopeStack("punctuation.definition.string.begin" + names.suffix, in: string)
    let closing = ScopeStack("punctuation.definition.string.end" + names.suffix, in: string)
    let styles = Set([string, opening, closing].map { matcher.style(of: $0) })
    return styles.count > 1 ? (opening, closing) : nil
  }

  private mutating func style(ofStack names: [String]) -> Style {
    Self.stack(names).map { matcher.style(of: $0) } ?? Style()
  }

  private static func stack(_ names: [String]) -> ScopeStack? { names.reduce(nil) { ScopeStack($1, in: $0) } }
}
