// Platform wraps the operating system, and passes the C library on to the modules that import it.
//
// `ThisProcess` is the running program, and `ChildProcess` one that it started. `Files` opens a path as a `Descriptor`.
// An event loop sleeps in `Watch.wait` until a descriptor is ready, and queues its output in an `Outbox`. Threads share
// state through a `Monitor`. What differs between Linux and macOS is in `HostSystem` and in `CPlatform/shim.h`.

import CPlatform

/// The running process.
package enum ThisProcess {
  /// The value of an environment variable. An empty one counts as not set.
  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(systemString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package static var arguments: [String] {
    (0..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0].map { String(systemString: $0) } }
  }

  package static var identifier: Int32 { getpid() }

  /// How many cores this process may run on.
  package static var coreCount: Int { max(1, limn_core_count()) }

  /// Chooses a Unicode locale. Grammars' scanners ask the C library what a letter is, and by default only ASCII has any.
  package static func classifyCharactersAsUnicode() {
    if setlocale(LC_CTYPE, "C.UTF-8") == nil { setlocale(LC_CTYPE, "UTF-8") }
  }

  /// Makes a write to a closed pipe fail instead of ending the process.
  package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

  /// Keeps Ctrl-C from ending the process.
  package static func ignoreInterrupts() { signal(SIGINT, SIG_IGN) }

  /// Does what `ignoreBrokenPipes` does for one thread, since a library must not change how its app handles signals.
  package static func blockBrokenPipeSignalInThisThread() {
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
  }

  /// Becomes another program, in a process group of its own, that is killed when the parent ends.
  package static func becomeTethered(_ command: [String]) throws(SystemError) {
    setpgid(0, 0)
    signal(SIGPIPE, SIG_DFL)
    limn_die_with_parent()
    // The parent may have ended before the request took effect. Then its socket, the standard input, has hung up.
    guard Watch.wait(for: [Watch(.standardInput)], until: .zero) == [false] else { exit(1) }
    execv((command.first ?? "").systemString, command.map { strdup($0.systemString) } + [nil])
    throw SystemError()
  }

  /// Ends at once. Nothing is buffered, and freeing a big tree only wastes time.
  package static func exit(_ status: Int32) -> Never { _exit(status) }

  /// Makes allocations fail past this many bytes of heap and stacks. A crash then leaves no core file behind.
  package static func limitMemory(to bytes: Int) {
    var memory = rlimit(rlim_cur: rlim_t(clamping: bytes), rlim_max: rlim_t(clamping: bytes))
    setrlimit(HostSystem.number(of: RLIMIT_DATA), &memory)
    var coreFile = rlimit(rlim_cur: 0, rlim_max: 0)
    setrlimit(HostSystem.number(of: RLIMIT_CORE), &coreFile)
  }

  /// Has `malloc` use large blocks again. Memory that is new from the system costs a fault for each page.
  package static func keepFreedMemory() {
    let keptBytes: Int32 = 64 << 20
    let spareBytes: Int32 = 1 << 20
    let mappedBlockBytes: Int32 = 32 << 20
    limn_tune_heap(keptBytes, spareBytes, mappedBlockBytes)
  }

  /// Has all threads use one heap, because `releaseFreedMemory` cannot give back the end of a thread's own.
  package static func shareOneHeap() { limn_share_one_heap() }

  /// Gives free memory back to the system.
  package static func releaseFreedMemory() { limn_release_freed_memory() }

  /// How long a process that has been busy stays idle before it calls `releaseFreedMemory`.
  package static let restTime = Duration.milliseconds(100)

  /// How much physical memory a process holds, or nil if the system does not say.
  package static func residentBytes(of process: Int32) -> Int? { HostSystem.residentBytes(of: process) }

  /// The path that starts this same program again. On Linux it does so even after an upgrade has replaced the file.
  package static var ownImage: String { HostSystem.ownImage }

  /// The path of the executable's file, with no links in it.
  package static let executablePath = Files.resolve(ownImage) ?? ownImage

  /// Sets the name that `top` shows. On Linux, a process started from `ownImage` would be called `exe`.
  package static func setName(_ name: String) { HostSystem.setProcessName(name) }
}
