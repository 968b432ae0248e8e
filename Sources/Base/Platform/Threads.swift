/// The size of a thread's stack. It is large because parsers recurse deeply, and its pages cost nothing until used.
package let threadStackBytes = 256 << 20

/// Runs `body` on a new thread with a large stack.
package func startThread(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
  final class Job {
    let body: @Sendable () -> Void
    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }
  var attributes = pthread_attr_t()
  pthread_attr_init(&attributes)
  defer { pthread_attr_destroy(&attributes) }
  pthread_attr_setstacksize(&attributes, threadStackBytes)
  pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
  var thread = HostSystem.noThread
  let job = Unmanaged.passRetained(Job(body))
  let error = pthread_create(
    &thread, &attributes,
    { (job: UnsafeMutableRawPointer?) in
      job.map { Unmanaged<Job>.fromOpaque($0).takeRetainedValue() }?.body()
      return nil
    }, job.toOpaque())
  guard error == 0 else {
    job.release()
    throw SystemError(code: error)
  }
}

/// A value that threads share, and on which they can wait.
///
/// It is the one lock in limn, because ThreadSanitizer cannot see the locking of the standard library's `Mutex` on Linux.
package final class Monitor<State>: @unchecked Sendable {
  private var state: State
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let condition = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(condition, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    pthread_cond_destroy(condition)
    mutex.deallocate()
    condition.deallocate()
  }

  /// Waits until `isReady`, runs `body` alone, and wakes the others.
  package func update<Result>(when isReady: (State) -> Bool = { _ in true }, _ body: (inout State) -> Result) -> Result
  {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while !isReady(state) { pthread_cond_wait(condition, mutex) }
    defer { pthread_cond_broadcast(condition) }
    return body(&state)
  }
}
