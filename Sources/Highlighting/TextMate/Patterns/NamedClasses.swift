/// The ASCII characters of the classes that Oniguruma knows by name, as in `[[:alpha:]]` and `\p{Lu}`.
enum NamedClasses {
  private static let visible = ASCIISet(UInt8(ascii: "!")...UInt8(ascii: "~"))
  private static let printable = visible | ASCIISet(" ")
  /// Unicode counts these characters as symbols, and not as punctuation.
  private static let symbols = ASCIISet("$+<=>^`|~")
  private static let punctuation = visible - .letters - .digits - symbols

  private static let classes: [(names: String, set: ASCIISet)] = [
    ("alpha alphabetic l letter lc latin idstart xidstart", .letters),
    ("upper uppercase lu uppercaseletter", .uppercase),
    ("lower lowercase ll lowercaseletter", .lowercase),
    ("digit n number nd decimalnumber", .digits),
    ("alnum", .letters | .digits),
    ("word idcontinue xidcontinue", .word),
    ("xdigit", .hexDigits),
    ("space whitespace", .space),
    ("blank", .blank),
    ("z zs separator spaceseparator", ASCIISet(" ")),
    ("cntrl c cc control", ~printable),
    ("graph", visible),
    ("print", printable),
    ("ascii any", .all),
    ("punct p punctuation", punctuation),
    ("pc connectorpunctuation", ASCIISet("_")),
    ("pd", ASCIISet("-")),
    ("ps", ASCIISet("([{")),
    ("pe", ASCIISet(")]}")),
    ("po", punctuation - ASCIISet("_-([{)]}")),
    ("s symbol", symbols),
    ("sc", ASCIISet("$")),
    ("sk", ASCIISet("^`")),
    ("sm", ASCIISet("+<=>|~")),
    ("lt lm lo m mark mn mc me nl no pi pf so zl zp cf cs co cn surrogate greek cyrillic han", .none),
  ]

  private static let setsByName = Dictionary(
    uniqueKeysWithValues: classes.flatMap { names, set in names.split(separator: " ").map { (String($0), set) } })

  /// Returns the class of a name, in which letter case, spaces, hyphens and underscores do not count.
  static func set(named name: ArraySlice<UInt8>) -> ASCIISet? {
    setsByName[String(decoding: name.filter { !" -_".utf8.contains($0) }, as: UTF8.self).lowercased()]
  }
}
