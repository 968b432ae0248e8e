import CPlatform

/// Addresses that cost nothing until they are made usable and written.
package enum VirtualMemory {
  /// Reserves a range of addresses and returns its start, or nil if the system refuses.
  package static func reserve(_ bytes: Int) -> Int? {
    let address = Int(
      bitPattern: mmap(nil, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0))
    return address == -1 ? nil : address
  }

  /// Allows reading and writing at reserved addresses. Returns false if that would pass the process's memory limit.
  package static func makeUsable(_ addresses: Range<Int>) -> Bool {
    mprotect(UnsafeMutableRawPointer(bitPattern: addresses.lowerBound), addresses.count, PROT_READ | PROT_WRITE) == 0
  }

  /// Gets the pages for usable addresses in one call, which takes less time than a fault for each page. Large pages
  /// would take less still, but in a virtual machine they can first have to come back from the host.
  package static func prepare(_ addresses: Range<Int>) {
    limn_prefault(UnsafeMutableRawPointer(bitPattern: addresses.lowerBound), addresses.count)
  }
}
