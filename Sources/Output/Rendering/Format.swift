// The Rendering module writes coloured text for terminals, web pages, pictures, LaTeX and other programs.
//
// A `Listing` is a text with its tokens, wherever they came from, and a `Layout` says which of its lines to write and
// with what around them. Each `Format` turns the two into bytes. The formats that show the text cut it into a
// `StyledText`, and write it through a `TextWriter`, which escapes it and makes control characters visible. HTML and SVG
// get their CSS from a `ThemePair`. HTML with classes gets it from a `StyleSheet`, which can be for `PygmentsClasses`.

/// A way to write listings. Several listings can share one header and one footer.
package protocol Format: Sendable {
  var fileExtension: String { get }
  var header: [UInt8] { get }
  var footer: [UInt8] { get }
  /// Whether a listing in a TextMate language should come with its scopes.
  var usesScopes: Bool { get }
  /// Whether the outputs for runs of whole lines add up to the output for all of them.
  var joinsPieces: Bool { get }

  /// Returns the bytes of one listing.
  ///
  /// With `title`, the listing is one of several, and says which file it is. `index` counts the listings from 0.
  func render(_ listing: Listing, layout: Layout, title: Bool, index: Int) -> [UInt8]
}

extension Format {
  package var header: [UInt8] { [] }
  package var footer: [UInt8] { [] }
  package var usesScopes: Bool { false }
  package var joinsPieces: Bool { false }

  /// The name that stands for the language of a text that has none, as in LSP.
  static var plainLanguage: String { "plaintext" }
}
