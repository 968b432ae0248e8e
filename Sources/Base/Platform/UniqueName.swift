/// A name that nobody else will choose, for a temporary file or a request.
package func uniqueName() -> String { "limn-" + String(UInt64.random(in: 0 ... .max), radix: 36) }
