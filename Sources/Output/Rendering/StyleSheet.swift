import Themes
import Tokens

/// The CSS for HTML that has classes.
package struct StyleSheet {
  private struct Rule {
    let selector: String
    let declarations: [String]
  }

  private let themes: ThemePair
  private let classStyle: ClassStyle

  package init(themes: ThemePair, classStyle: ClassStyle) {
    self.themes = themes
    self.classStyle = classStyle
  }

  /// Returns the sheet. The dark theme applies inside the elements that `darkSelector` matches, or without one, where
  /// the reader prefers dark pages.
  package func text(darkSelector: String? = nil) -> String {
    guard let darkSelector, let dark = themes.dark else { return Self.text(of: rules(for: themes)) }
    let mainRules = rules(for: ThemePair(themes.main))
    let darkRules = zip(mainRules, rules(for: ThemePair(dark))).map { main, dark in
      // What only the main theme sets would otherwise show through.
      let darkProperties = dark.declarations.map(Self.property)
      let resets = main.declarations.map(Self.property).filter { !darkProperties.contains($0) }.map { "\($0):unset" }
      return Rule(selector: ":is(\(darkSelector)) \(dark.selector)", declarations: dark.declarations + resets)
    }
    return Self.text(of: mainRules + darkRules)
  }

  /// Returns the rules for some themes. The selectors and their order are the same for all.
  private func rules(for shown: ThemePair) -> [Rule] {
    func rule(_ selector: String, _ declarations: [String]) -> Rule {
      Rule(selector: selector, declarations: declarations)
    }
    func style(of name: String) -> [String] { shown.declarations(for: shown.styles(for: TokenKind(name))) }
    let targetStyle = shown.declarations(of: "background-color", as: .selection)
    switch classStyle {
    case .limn:
      let frame = [
        rule(".limn", shown.blockStyle),
        rule(".limn .limn-number", shown.numberStyle + ["padding-right:2ch"]),
        rule(".limn .limn-number::before", ["content:attr(data-line)"]),
        rule(".limn .limn-marked", shown.markStyle),
        rule(".limn .limn-number:target", targetStyle),
      ]
      return frame + themes.namesWithClass.sorted().map { rule(".limn .\(ClassStyle.limnClass($0))", style(of: $0)) }
    case .pygments:
      let frame = [
        rule(".highlight pre", shown.blockStyle),
        rule(".highlight pre code", ["font:inherit"]),
        rule(".highlight .linenos", shown.declarations(of: "color", as: .lineNumber)),
        rule(".highlight .hll", shown.declarations(of: "background-color", as: .currentLine) + ["display:block"]),
        rule(".highlight :target .linenos", targetStyle),
      ]
      return frame + PygmentsClasses.styledNames.map { rule(".highlight .\($0.className)", style(of: $0.name)) }
    }
  }

  private static func property(of declaration: String) -> Substring { declaration.prefix { $0 != ":" } }

  private static func text(of rules: [Rule]) -> String {
    let used = rules.filter { !$0.declarations.isEmpty }
    return used.map { "\($0.selector) { \($0.declarations.joined(separator: "; ")) }\n" }.joined()
  }
}

/// Whose names the classes of tokens have.
package enum ClassStyle: String, CaseIterable, Sendable {
  case limn, pygments

  /// Returns limn's own class for a token name, such as `l-keyword-return`.
  static func limnClass(_ name: String) -> String { "l-" + name.split(separator: ".").joined(separator: "-") }
}
