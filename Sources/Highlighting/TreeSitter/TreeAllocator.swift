import CTreeSitter
import Platform

/// Memory for tree-sitter's nodes, which are small, many, and made and freed on every keystroke.
///
/// Each page holds blocks of one size, so a block needs no header, and a free one waits in a list for its size. There
/// is no lock: it is for a process in which one thread parses. Larger blocks come from `malloc`.
package enum TreeAllocator {
  private typealias Block = UnsafeMutableRawPointer

  /// The free blocks of one size.
  private struct Stock {
    /// The block that was freed last. Each freed block holds the address of the one before it.
    var freed: Block?
    /// What is left of the newest page.
    var unused = 0..<0
  }

  /// Sizes are rounded up to multiples of this, which aligns every block for a pointer.
  private static let step = 8
  /// The largest block that comes from a page. Nearly all nodes are smaller.
  private static let largest = 512
  /// A page is small, since each size that is in use has one that is partly empty.
  private static let pageBytes = 1 << 14
  /// How much memory is made usable at a time, so that system calls are few.
  private static let growthBytes = 1 << 18
  /// The addresses that are set aside, far more than trees need. They cost no memory until they are used.
  private static let reservedBytes = 1 << 36

  /// The addresses at which the pages in use start and end, and at which the pages that may be written end.
  nonisolated(unsafe) private static var start = 0
  nonisolated(unsafe) private static var end = 0
  nonisolated(unsafe) private static var usableEnd = 0
  /// The stock for each size of block, counted in steps.
  nonisolated(unsafe) private static var stocks: UnsafeMutablePointer<Stock>?
  /// For each page, the size of its blocks in steps.
  nonisolated(unsafe) private static var pageSteps: UnsafeMutablePointer<UInt8>?

  /// This must come before any other call of tree-sitter. If the addresses cannot be had, tree-sitter keeps `malloc`.
  package static func install() {
    guard let address = VirtualMemory.reserve(reservedBytes) else { return }
    start = address
    end = address
    usableEnd = address
    stocks = .allocate(capacity: largest / step + 1)
    pageSteps = .allocate(capacity: reservedBytes / pageBytes)
    stocks?.initialize(repeating: Stock(), count: largest / step + 1)
    ts_set_allocator(
      { TreeAllocator.allocate($0) }, { memset(TreeAllocator.allocate($0 * $1), 0, $0 * $1) },
      { TreeAllocator.resize($0, to: $1) }, { TreeAllocator.release($0) })
  }

  private static func allocate(_ size: Int) -> Block {
    let steps = max(1, (size &+ step &- 1) / step)
    guard size <= largest, let stock = stocks?.advanced(by: steps) else { return orAbort(malloc(size)) }
    if let block = stock.pointee.freed {
      stock.pointee.freed = block.load(as: Block?.self)
      return block
    }
    if stock.pointee.unused.count < steps * step { stock.pointee.unused = newPage(steps: steps) }
    let unused = stock.pointee.unused
    stock.pointee.unused = unused.lowerBound + steps * step..<unused.upperBound
    return orAbort(Block(bitPattern: unused.lowerBound))
  }

  private static func release(_ block: Block?) {
    guard let block, let steps = steps(of: block), let stock = stocks?.advanced(by: steps) else { return free(block) }
    block.storeBytes(of: stock.pointee.freed, as: Block?.self)
    stock.pointee.freed = block
  }

  private static func resize(_ block: Block?, to size: Int) -> Block {
    guard let block else { return allocate(size) }
    guard let room = steps(of: block).map({ $0 * step }) else { return orAbort(realloc(block, max(1, size))) }
    guard size > room else { return block }
    let larger = allocate(size)
    larger.copyMemory(from: block, byteCount: room)
    release(block)
    return larger
  }

  /// A block's size in steps, or nil for a block from `malloc`.
  private static func steps(of block: Block) -> Int? {
    let address = Int(bitPattern: block)
    return address >= start && address < end ? pageSteps.map { Int($0[(address &- start) / pageBytes]) } : nil
  }

  @inline(never)
  private static func newPage(steps: Int) -> Range<Int> {
    if end == usableEnd {
      // A short text needs only a little of a few pages, so the first memory is not prepared in advance.
      let isBusy = end > start
      usableEnd += growthBytes
      guard usableEnd <= start + reservedBytes, VirtualMemory.makeUsable(end..<usableEnd) else { abort() }
      if isBusy { VirtualMemory.prepare(end..<usableEnd) }
    }
    pageSteps?[(end - start) / pageBytes] = UInt8(steps)
    end += pageBytes
    return end - pageBytes..<end
  }

  /// tree-sitter takes no failure, and the front process replaces a worker that ends.
  private static func orAbort(_ block: Block?) -> Block {
    guard let block else { abort() }
    return block
  }
}
