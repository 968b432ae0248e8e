#if canImport(Darwin)
  @_exported import Darwin
#else
  @_exported import Glibc
#endif

/// What Linux and macOS do or spell differently. The calls that Swift cannot make itself are in `CPlatform/shim.h`.
enum HostSystem {
  #if canImport(Darwin)
    static let ownImage: String = {
      var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
      var size = UInt32(PATH_MAX)
      _NSGetExecutablePath(&buffer, &size)
      return String(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }()

    static func setProcessName(_ name: String) { pthread_setname_np(name) }

    static func residentBytes(of process: Int32) -> Int? {
      var info = proc_taskinfo()
      let size = Int32(MemoryLayout.size(ofValue: info))
      return proc_pidinfo(process, PROC_PIDTASKINFO, 0, &info, size) == size ? Int(info.pti_resident_size) : nil
    }

    /// Makes two connected sockets that close when a program is started.
    static func socketPair(_ ends: inout [Int32]) -> Bool {
      socketpair(AF_UNIX, SOCK_STREAM, 0, &ends) == 0 && ends.allSatisfy { fcntl($0, F_SETFD, FD_CLOEXEC) == 0 }
    }

    static func libraryFileName(of name: String, version: Int) -> String { "lib\(name).\(version).dylib" }
    static func number(of resource: Int32) -> Int32 { resource }
    static var noSpawnActions: posix_spawn_file_actions_t? { nil }
    static var noThread: pthread_t? { nil }
    static func modificationTime(_ status: stat) -> timespec { status.st_mtimespec }
  #else
    /// This link leads to the running program even after an upgrade has replaced its file.
    static let ownImage = "/proc/self/exe"

    static func libraryFileName(of name: String, version: Int) -> String { "lib\(name).so.\(version)" }

    static func setProcessName(_ name: String) {
      let file = Descriptor(number: open("/proc/self/comm", O_WRONLY | O_CLOEXEC))
      try? file.write(all: Array(name.utf8))
      file.close()
    }

    static func residentBytes(of process: Int32) -> Int? {
      // The second field of `statm` counts the resident pages.
      let fields = (try? Files.read("/proc/\(process)/statm"))?.split(separator: UInt8(ascii: " "))
      guard let field = fields?.dropFirst().first, let pages = Int(String(decoding: field, as: UTF8.self)) else {
        return nil
      }
      return pages * sysconf(Int32(_SC_PAGESIZE))
    }

    /// Makes two connected sockets that close when a program is started.
    static func socketPair(_ ends: inout [Int32]) -> Bool {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0
    }

    static func number(of resource: __rlimit_resource) -> Int32 { Int32(resource.rawValue) }
    static var noSpawnActions: posix_spawn_file_actions_t { posix_spawn_file_actions_t() }
    static var noThread: pthread_t { 0 }
    static func modificationTime(_ status: stat) -> timespec { status.st_mtim }
  #endif
}
