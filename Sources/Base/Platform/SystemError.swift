/// The failure of a system call, by its `errno`.
package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32

  package init(code: Int32 = errno) { self.code = code }

  package var description: String { String(cString: strerror(code)) }
  /// A socket gives the second code if its reader has ended with data unread.
  package var isBrokenPipe: Bool { code == EPIPE || code == ECONNRESET }
}
