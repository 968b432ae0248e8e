/// Addresses that cost nothing until they are made usable and written.
package enum VirtualMemory {
  package static func reserve(_ bytes: Int, alignment: Int) -> Int? {
    let address = Int(
      bitPattern: mmap(nil, bytes + alignment, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0))
    return address == -1 ? nil : (address + alignment - 1) / alignment * alignment
  }

  /// False past the process's limit.
  package static func makeUsable(_ addresses: Range<Int>) -> Bool {
    mprotect(UnsafeMutableRawPointer(bitPattern: addresses.lowerBound), addresses.count, PROT_READ | PROT_WRITE) == 0
  }

  /// Has the heap grow in large pages for a while, which saves a short, busy process most of its page faults.
  package static func preferLargePagesForHeap() {
    let (bytes, page) = (30 << 20, 2 << 20)
    guard let block = malloc(bytes) else { return }
    let start = Int(bitPattern: block)
    preferLargePages((start + page - 1) / page * page..<(start + bytes) / page * page)
    free(block)
  }

  package static func preferLargePages(_ addresses: Range<Int>) {
    madvise(UnsafeMutableRawPointer(bitPattern: addresses.lowerBound), addresses.count, ThisProcess.largePageAdvice)
  }
}
