// Scopes holds what TextMate's grammars and themes have in common.
//
// A grammar gives each piece of text a `ScopeStack`, such as `source.perl string.quoted.double.perl`. A `ScopedToken`
// is such a piece. Themes and injections choose text with a `ScopeSelector`.

import Tokens

/// A scope with the scopes around it. It never changes.
///
/// Whoever makes stacks makes each only once for a text, so stacks are compared by identity.
package final class ScopeStack: Hashable, @unchecked Sendable {
  /// The innermost scope.
  package let scope: String
  package private(set) var parent: ScopeStack?

  package init(_ scope: String, in parent: ScopeStack?) {
    self.scope = scope
    self.parent = parent
  }

  /// Frees the enclosing stacks in a loop, since a deep one would overflow the call stack if each freed the next.
  deinit {
    var outer = parent.take()
    while isKnownUniquelyReferenced(&outer) { outer = outer?.parent.take() }
  }

  /// All scopes, from the root on.
  package var names: [String] { sequence(first: self, next: \.parent).map(\.scope).reversed() }

  package static func == (left: ScopeStack, right: ScopeStack) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// A range of bytes with its scopes, and the kind of token that stands for them. The kind may be plain.
package struct ScopedToken: Sendable {
  package var range: Range<Int>
  package let scopes: ScopeStack
  package let kind: TokenKind
  /// Whether the scopes still style the text after it is renamed, if a theme has no style for the new name.
  package var isFallback = false

  package init(_ range: Range<Int>, scopes: ScopeStack, kind: TokenKind) {
    self.range = range
    self.scopes = scopes
    self.kind = kind
  }
}

extension String {
  /// Whether this scope is `prefix` or a refinement of it, as `string.quoted` is of `string`.
  package func isScope(within prefix: String) -> Bool {
    guard utf8.starts(with: prefix.utf8) else { return false }
    let next = utf8.dropFirst(prefix.utf8.count).first
    return next == nil || next == UInt8(ascii: ".")
  }
}

extension [ScopedToken] {
  /// The same colours, without their scopes.
  package var tokens: [Token] { reduce(into: []) { $0.add($1.range, $1.kind) } }
}
