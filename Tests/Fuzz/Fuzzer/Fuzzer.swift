import FuzzTargets
import Platform
import Resources

/// The target that `scripts/fuzz` names. libFuzzer has the `main`, and calls in from one thread.
nonisolated(unsafe) private var target: (any FuzzTarget)?

/// Makes the target, and writes its seeds and its dictionary to its folder.
@_cdecl("LLVMFuzzerInitialize")
public func initialize(_ count: UnsafeMutableRawPointer?, _ arguments: UnsafeMutableRawPointer?) -> Int32 {
  do {
    guard let name = ThisProcess.variable("LIMN_FUZZ_TARGET"), let folder = ThisProcess.variable("LIMN_FUZZ_FOLDER"),
      let type = fuzzTargets.first(where: { $0.name == name })
    else { throw Problem("run this through scripts/fuzz") }
    let chosen = try type.init(Workspace(scratch: "\(folder)/scratch", grammars: Locations.grammars))
    for (number, seed) in try chosen.seeds().enumerated() {
      // Otherwise a grammar that does not load would make a clean run that has tried nothing.
      guard try chosen.run(seed) else { throw Problem("seed \(number) is refused; are the grammars installed?") }
      try Files.write(seed, to: "\(folder)/corpus/seed-\(number)")
    }
    let entries = type.dictionary.map { word in
      "\"" + word.utf8.map { ($0 < 16 ? #"\x0"# : #"\x"#) + String($0, radix: 16) }.joined() + "\"\n"
    }
    try Files.write(Array(entries.joined().utf8), to: "\(folder)/dictionary")
    target = chosen
    return 0
  } catch {
    Descriptor.standardError.print("limn: \(error)")
    ThisProcess.exit(2)
  }
}

/// Traps if the input breaks a promise.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  do { _ = try target?.run(Array(UnsafeBufferPointer(start: start, count: count))) } catch {
    Descriptor.standardError.print("limn: \(error)")
    abort()
  }
  return 0
}

/// Linked in place of tree-sitter's query compiler, whose crashes and loops are not limn's and stay in a worker.
/// It finds a syntax error in every query, at a place that depends on the text.
@_cdecl("__wrap_ts_query_new")
public func refuseQuery(
  _ grammar: OpaquePointer?, _ source: UnsafePointer<UInt8>?, _ count: UInt32,
  _ errorOffset: UnsafeMutablePointer<UInt32>, _ errorType: UnsafeMutablePointer<UInt32>
) -> OpaquePointer? {
  let sum = UnsafeBufferPointer(start: source, count: Int(count)).reduce(0) { $0 + UInt32($1) }
  (errorOffset.pointee, errorType.pointee) = (sum % (count + 1), 1)
  return nil
}
