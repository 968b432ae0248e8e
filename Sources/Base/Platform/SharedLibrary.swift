package struct LibraryError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A library that is loaded for good.
package struct SharedLibrary {
  private let path: String
  private let handle: UnsafeMutableRawPointer

  /// Loads a library by its path, or by a bare file name from the system's folders.
  package init(path: String) throws(LibraryError) {
    // Symbols are bound lazily, because a grammar taken from a wheel names Python functions that it never calls here.
    guard let handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL) else {
      throw LibraryError(dlerror().map { String(cString: $0) } ?? "\(path) cannot be loaded")
    }
    self.path = path
    self.handle = handle
  }

  /// Returns the name of a library's file on this system, such as `libonig.so.5`.
  package static func fileName(of name: String, version: Int) -> String {
    HostSystem.libraryFileName(of: name, version: version)
  }

  package func address(of name: String) throws(LibraryError) -> UnsafeMutableRawPointer {
    guard let symbol = dlsym(handle, name) else { throw LibraryError("\(path) has no function \(name)") }
    return symbol
  }

  /// Returns a function. `Function` must be its true type, with the C convention.
  package func function<Function>(_ name: String) throws(LibraryError) -> Function {
    unsafeBitCast(try address(of: name), to: Function.self)
  }
}

/// Loads a library for good, calls a function of it that takes nothing, and returns the pointer that it gives.
package func callFunction(_ name: String, inLibrary path: String) throws(LibraryError) -> OpaquePointer {
  let function: @convention(c) () -> OpaquePointer? = try SharedLibrary(path: path).function(name)
  guard let result = function() else { throw LibraryError("\(name) in \(path) gave nothing") }
  return result
}
