package struct LibraryError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// Loads a library for good, calls a function of it that takes nothing, and returns the pointer that it gives.
package func callFunction(_ name: String, inLibrary path: String) throws(LibraryError) -> OpaquePointer {
  // Symbols are bound lazily, because a grammar taken from a wheel names Python functions that it never calls here.
  guard let library = dlopen(path, RTLD_LAZY | RTLD_LOCAL) else {
    throw LibraryError(dlerror().map { String(cString: $0) } ?? "\(path) cannot be loaded")
  }
  guard let symbol = dlsym(library, name) else { throw LibraryError("\(path) has no function \(name)") }
  let function = unsafeBitCast(symbol, to: (@convention(c) () -> OpaquePointer?).self)
  guard let result = function() else { throw LibraryError("\(name) in \(path) gave nothing") }
  return result
}
