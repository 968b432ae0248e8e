import CTreeSitter
import Platform

/// The tree-sitter library that this executable was built against.
package enum Runtime {
  package static let abiVersions = Int(TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION)...Int(TREE_SITTER_LANGUAGE_VERSION)

  /// Runtime 0.25 was the first to accept this grammar ABI.
  private static let abiOfRuntime25 = 15

  /// The library does not know its own version, so this tells it from the ABIs that it accepts.
  package static var description: String {
    "tree-sitter \(abiVersions.upperBound >= abiOfRuntime25 ? "0.25 or later" : "0.20 to 0.24")"
      + ", grammar ABI \(abiVersions.lowerBound) to \(abiVersions.upperBound)"
  }
}

/// A loaded grammar library. Calling into it can crash or hang, so only workers do.
package struct Grammar {
  package typealias Symbol = UInt16
  package typealias Field = UInt16

  let handle: OpaquePointer
  /// The count of the grammar's own symbols, and one more for `ERROR`.
  package let symbolCount: Int

  package init(name: String, path: String) throws(LibraryError) {
    let identifier = String(Files.name(of: name).map { $0 == "-" ? "_" : $0 })
    handle = try callFunction("tree_sitter_\(identifier)", inLibrary: path)
    let abi = Int(limn_language_abi(handle))
    guard Runtime.abiVersions.contains(abi) else {
      throw LibraryError(
        "the grammar '\(Files.name(of: name))' has ABI \(abi), but this limn has \(Runtime.description). "
          + "Generate the grammar again with 'tree-sitter generate --abi \(Runtime.abiVersions.upperBound)'")
    }
    symbolCount = Int(ts_language_symbol_count(handle)) + 1
  }

  package var abi: Int { Int(limn_language_abi(handle)) }

  /// tree-sitter numbers `ERROR` 65535. Here it follows the others, so that symbols index a table.
  package var errorSymbol: Symbol { Symbol(truncatingIfNeeded: symbolCount - 1) }

  package func symbol(_ name: String, isNamed: Bool) -> Symbol? {
    if name == "ERROR", isNamed { return errorSymbol }
    let symbol = ts_language_symbol_for_name(handle, name, UInt32(name.utf8.count), isNamed)
    return symbol == 0 || symbol == .max ? nil : symbol
  }

  package func field(_ name: String) -> Field? {
    let field = ts_language_field_id_for_name(handle, name, UInt32(name.utf8.count))
    return field == 0 ? nil : field
  }

  package func isNamed(_ symbol: Symbol) -> Bool {
    symbol == errorSymbol || ts_language_symbol_type(handle, symbol) == TSSymbolTypeRegular
  }

  /// Supertypes have a name, but no node has their symbol.
  package func isSupertype(_ symbol: Symbol) -> Bool {
    !isNamed(symbol) && ts_language_symbol_type(handle, symbol) != TSSymbolTypeAnonymous
  }

  package var nodeNames: [String] {
    (0..<errorSymbol).filter(isNamed).compactMap { ts_language_symbol_name(handle, $0).map { String(cString: $0) } }
  }
}
