/// The running process. All that differs between operating systems is in this file.
package enum ThisProcess {
  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(systemString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package static var arguments: [String] {
    (0..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0].map { String(systemString: $0) } }
  }

  package static var identifier: Int32 { getpid() }

  package static var coreCount: Int { max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))) }

  /// Scanners ask the C library what a letter is, and in the default locale only ASCII has any.
  package static func classifyCharactersAsUnicode() {
    if setlocale(LC_CTYPE, "C.UTF-8") == nil { setlocale(LC_CTYPE, "UTF-8") }
  }

  /// A write to a closed pipe then fails, and does not end the process.
  package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

  /// The same for one thread, since a library must not change how its app handles signals.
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
    dieWithParent()
    // The parent may have ended just before that; its socket tells.
    guard Watch.wait(for: [Watch(.standardInput)], until: .zero) == [false] else { exit(1) }
    execv((command.first ?? "").systemString, command.map { strdup($0.systemString) } + [nil])
    throw SystemError()
  }

  /// Ends at once. Nothing is buffered, and freeing a big tree only wastes time.
  package static func exit(_ status: Int32) -> Never { _exit(status) }

  /// Past this many bytes of heap and stacks, allocations fail. A crash leaves no core file behind.
  package static func limitMemory(to bytes: Int) {
    for (resource, size) in [(RLIMIT_DATA, bytes), (RLIMIT_CORE, 0)] {
      var limit = rlimit(rlim_cur: rlim_t(clamping: size), rlim_max: rlim_t(clamping: size))
      setrlimit(number(of: resource), &limit)
    }
  }

  /// After so long with nothing to do, a process that has been busy calls `releaseFreedMemory`.
  package static let restTime = Duration.milliseconds(100)

  /// The executable's file.
  package static let executablePath = Files.resolve(ownImage) ?? ownImage

  #if canImport(Darwin)
    /// The path that starts this same program again.
    package static let ownImage: String = {
      var (buffer, size) = ([CChar](repeating: 0, count: Int(PATH_MAX)), UInt32(PATH_MAX))
      _NSGetExecutablePath(&buffer, &size)
      return String(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }()

    package static func setName(_ name: String) { pthread_setname_np(name) }

    package static func residentBytes(of process: Int32) -> Int? {
      var info = proc_taskinfo()
      let size = Int32(MemoryLayout.size(ofValue: info))
      return proc_pidinfo(process, PROC_PIDTASKINFO, 0, &info, size) == size ? Int(info.pti_resident_size) : nil
    }

    package static func keepFreedMemory() {}
    package static func shareOneHeap() {}
    /// A copy of a process must not go on without starting a program here.
    static func fork() -> pid_t { -1 }
    package static func releaseFreedMemory() { malloc_zone_pressure_relief(nil, 0) }
    static let prefaultAdvice = MADV_WILLNEED

    /// There is no such call here. A server still sees its input end.
    private static func dieWithParent() {}

    static func socketPair(_ ends: inout [Int32]) -> Bool {
      socketpair(AF_UNIX, SOCK_STREAM, 0, &ends) == 0 && ends.allSatisfy { fcntl($0, F_SETFD, FD_CLOEXEC) == 0 }
    }

    private static func number(of resource: Int32) -> Int32 { resource }

    typealias SpawnActions = posix_spawn_file_actions_t?
    static var noSpawnActions: SpawnActions { nil }
    static var noThread: pthread_t? { nil }
    static func modificationTime(_ status: stat) -> timespec { status.st_mtimespec }
  #else
    /// The path that starts this same program again, even after an upgrade has replaced its file.
    package static let ownImage = "/proc/self/exe"

    package static func residentBytes(of process: Int32) -> Int? {
      let pages = (try? Files.read("/proc/\(process)/statm"))?.split(separator: 0x20).dropFirst().first
      return pages.flatMap { Int(String(decoding: $0, as: UTF8.self)) }.map { $0 * sysconf(Int32(_SC_PAGESIZE)) }
    }

    /// Has `malloc` use large blocks again. Memory that is new from the system costs a fault for each page.
    package static func keepFreedMemory() {
      let (trimThreshold, topPad, mapThreshold): (Int32, Int32, Int32) = (-1, -2, -3)
      setMallocOption(trimThreshold, to: 64 << 20)
      setMallocOption(topPad, to: 1 << 20)
      setMallocOption(mapThreshold, to: 32 << 20)
    }

    /// The end of a thread's own heap is not given back by `releaseFreedMemory`.
    package static func shareOneHeap() {
      let arenaLimit: Int32 = -8
      setMallocOption(arenaLimit, to: 1)
    }

    /// Swift hides it, since it is unsafe once there are threads.
    static func fork() -> pid_t {
      dlsym(nil, "fork").map { unsafeBitCast($0, to: (@convention(c) () -> pid_t).self)() } ?? -1
    }

    private static func setMallocOption(_ option: Int32, to value: Int32) {
      guard let mallopt = dlsym(nil, "mallopt") else { return }
      _ = unsafeBitCast(mallopt, to: (@convention(c) (Int32, Int32) -> Int32).self)(option, value)
    }

    /// Gives what is free back to the system.
    package static func releaseFreedMemory() {
      guard let trim = dlsym(nil, "malloc_trim") else { return }
      _ = unsafeBitCast(trim, to: (@convention(c) (Int) -> Int32).self)(0)
    }

    /// `MADV_POPULATE_WRITE`. A kernel before 5.14 refuses it, which does no harm.
    static let prefaultAdvice: Int32 = 23

    /// `prctl(PR_SET_PDEATHSIG, SIGKILL)`, which Swift does not import because it is variadic.
    private static func dieWithParent() {
      guard let prctl = dlsym(nil, "prctl") else { return }
      _ = unsafeBitCast(prctl, to: (@convention(c) (Int32, UInt, UInt, UInt, UInt) -> Int32).self)(
        1, UInt(SIGKILL), 0, 0, 0)
    }

    /// The name that `top` shows. A process started from `ownImage` would be called `exe`.
    package static func setName(_ name: String) {
      let file = Descriptor(number: open("/proc/self/comm", O_WRONLY | O_CLOEXEC))
      try? file.write(all: Array(name.utf8))
      file.close()
    }

    static func socketPair(_ ends: inout [Int32]) -> Bool {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0
    }

    private static func number(of resource: __rlimit_resource) -> Int32 { Int32(resource.rawValue) }

    typealias SpawnActions = posix_spawn_file_actions_t
    static var noSpawnActions: SpawnActions { SpawnActions() }
    static var noThread: pthread_t { 0 }
    static func modificationTime(_ status: stat) -> timespec { status.st_mtim }
  #endif
}
