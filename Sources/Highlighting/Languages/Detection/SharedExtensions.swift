import Patterns

/// Knows the extensions that a built-in language shares with others, and the signs of those others in a text.
///
/// A file with no such sign stays with the built-in language, at the cost of a search or two and with no file read.
/// Each pattern takes linear time.
enum SharedExtensions {
  /// Linguist's extensions and file names that end in a built-in language's extension, but belong to another language.
  /// They are listed here so that a name such as `jquery.min.js` needs no look at Linguist's index.
  static let longerInLinguist = [
    "antlers.html", "antlers.php", "antlers.xml", "blade.php", "coffee.md", "emacs.desktop", "nim.cfg", "yml.mysql",
  ]
  static let fileNamesInLinguist = ["haproxy.cfg", "nim.cfg"]

  private enum Sign {
    /// A text with this pattern is in the language of this name, if there is one.
    case proof(String, of: String)
    /// A text with this pattern goes to Linguist's heuristics and classifier.
    case doubt(String)
  }

  /// This alternative steps over C's comments, where prose can look like code.
  private static let outsideComments = #"(?://.*+|/\*(?s:.*?)(?:\*/|\z))(*SKIP)(*FAIL)|"#
  private static let objectiveC =
    outsideComments + #"^[ \t]*+(?:@(?:interface|implementation|protocol|class|property|end)\b|#import[ \t].*\.h[">])"#
  private static let cPlusPlus =
    outsideComments + #"std::\w|^[ \t]*+(?:#[ \t]*+include[ \t]*+<[a-z_]++>|template\s*+<|constexpr\b|try\s*+\{"#
    + #"|catch[ \t]*+\(|(?:class|namespace|using[ \t]++namespace)[ \t]++[\w{]|(?:public|protected|private):)"#
  private static let xml = #"\A\s*+<(?:\?xml\s|!DOCTYPE\s|TS\s++(?:version|language)=)"#
  private static let notXML = #"\A\s*+[^<]"#

  private static func signs(forExtension suffix: String) -> [Sign] {
    switch suffix {
    case "h", "h.in": [.proof(objectiveC, of: "objective-c"), .proof(cPlusPlus, of: "cpp")]
    case "ts", "tsx", "rs": [.proof(xml, of: "xml")]
    case "php", "hh": [.proof(#"\A(?:#!.*+\n)?\s*+<\?hh\b"#, of: "hack")]
    case "plist": [.proof(#"\A\s*+(?:[{(]|//|/\*)"#, of: "openstep property list")]
    case "md": [.doubt(#"^\(define_"#)]
    case "cs": [.doubt("methodsFor: ")]
    case "yaml": [.doubt(#"^\t"#)]
    case "cfg": [.doubt(#"^(?:global|defaults|frontend|backend|listen)\b"#)]
    case "ash": [.proof(#"^(?://|import\s.*+(?<=;))"#, of: "ags script")]
    case "cp": [.doubt(#"^[ \t]*+MODULE\b"#)]
    case "cake": [.doubt("->")]
    case "gml", "sch": [.doubt(notXML)]
    case "sc": [.doubt(#"\^(?:this|super)\b|^[ \t]*+(?:~\w|arg )|\.[ak]r\(|\{ ?\||\.postln\b"#)]
    default: []
    }
  }

  /// Returns the language of a text whose extension the built-in language `holder` claims, if it is another.
  static func rival(of holder: String, forExtension suffix: String, evidence: Evidence, index: LanguageIndex) -> String?
  {
    let signs = signs(forExtension: suffix)
    if signs.isEmpty { return nil }
    let text = evidence.sample()
    func has(_ pattern: String) -> Bool { (try? Pattern("(?m)" + pattern, unicode: false))?.matches(text[...]) == true }

    for sign in signs {
      switch sign {
      case .proof(let pattern, let name):
        if has(pattern), let language = index.language(named: name) { return language }
      case .doubt(let pattern):
        if has(pattern) { return Contest(extension: suffix, evidence: evidence, index: index)?.rival(of: holder) }
      }
    }
    return nil
  }
}
