/// Parsers recurse deeply. The pages cost nothing until they are used.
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
  var thread = ThisProcess.noThread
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
