import Engine
import Upstream

extension Limits {
  package var upstreamTiming: UpstreamServer.Timing {
    .init(pause: .milliseconds(pauseMilliseconds), patience: .milliseconds(serverMilliseconds))
  }
}
