import Languages
import Scopes

extension [ScopedToken] {
  /// These scopes as a theme should use them. An adopted tree renames most of a text, and that must cost no style that
  /// the theme has for the scopes.
  func underTree(of language: Language?) -> [ScopedToken] {
    guard language?.adoption != nil else { return self }
    return map { token in
      var token = token
      token.isFallback = true
      return token
    }
  }
}
