import Languages
import Platform
import Resources
import Text
import TreeSitter

/// Loads an adopted language as a worker would, and parses a little. A bad grammar crashes or hangs this process.
/// Returns the reasons why patterns of its queries are left out.
package func tryAdoptedLanguage(_ name: String, in catalog: Catalog) throws(Problem) -> [Problem] {
  guard let language = try catalog.definition(name), let adoption = language.adoption,
    let query = try ColourQuery(language, catalog: catalog)
  else {
    throw Problem("its grammar is missing")
  }
  let parser = Parser(query.matcher.grammar)
  for sample in ["", "a = f(1, \"b\")\n"] where parser.parse(TreeText(Rope(sample))) == nil {
    throw Problem("its grammar makes no tree")
  }
  var leftOut = query.leftOut
  for kind in QueryKind.structure where Files.exists(adoption.queryPath(kind.rawValue, of: name)) {
    do {
      leftOut +=
        try StructureQuery(kind, of: name, grammar: query.matcher.grammar, catalog: catalog)?.matcher.leftOut ?? []
    } catch {
      leftOut.append(error)
    }
  }
  return leftOut
}
