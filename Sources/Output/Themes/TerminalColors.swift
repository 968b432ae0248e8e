/// Finds what stands for an exact colour in a terminal that has few. A colour is given as its three channels.
enum TerminalColors {
  /// The 256 colours have a cube from this index on, with six levels for each channel.
  private static let cubeStart = 16
  private static let cubeLevels = [0, 95, 135, 175, 215, 255]
  /// After the cube comes a ramp of greys, which rises in even steps from the darkest.
  private static let rampStart = 232
  private static let rampLength = 24
  private static let darkestGrey = 8
  private static let greyStep = 10

  /// A colour whose channels differ by no more than this is taken for a grey.
  private static let greySpread = 40
  /// A grey below each of these values becomes the palette's black, its bright black, or its white.
  private static let blackLimit = 60
  private static let brightBlackLimit = 170
  private static let whiteLimit = 235
  /// A colour with a channel above this value becomes the bright form of its hue.
  private static let brightThreshold = 220

  /// Returns the index of the nearest colour in the cube or the ramp.
  static func nearestOf256(to channels: [Int]) -> Int {
    let cubeSteps = channels.map { value in
      cubeLevels.indices.min { abs(cubeLevels[$0] - value) < abs(cubeLevels[$1] - value) } ?? 0
    }
    let cubeColor = cubeSteps.map { cubeLevels[$0] }

    let mean = channels.reduce(0, +) / channels.count
    let roundedSteps = (mean - darkestGrey + greyStep / 2) / greyStep
    let rampSteps = min(rampLength - 1, max(0, roundedSteps))
    let rampColor = channels.map { _ in darkestGrey + greyStep * rampSteps }

    if squaredDistance(channels, rampColor) < squaredDistance(channels, cubeColor) { return rampStart + rampSteps }
    return cubeStart + cubeSteps.reduce(0) { $0 * cubeLevels.count + $1 }
  }

  /// Returns the index of a palette colour of the same hue. The nearest by distance would make every pastel grey.
  static func nearestOf16(to channels: [Int]) -> UInt8 {
    let lowest = channels.min() ?? 0
    let highest = channels.max() ?? 0
    guard highest - lowest > greySpread else {
      return switch highest {
      case ..<blackLimit: Color.Hue.black.rawValue
      case ..<brightBlackLimit: Color.Hue.black.rawValue + Color.firstBrightIndex
      case ..<whiteLimit: Color.Hue.white.rawValue
      default: Color.Hue.white.rawValue + Color.firstBrightIndex
      }
    }
    var hue: UInt8 = 0
    for (bit, value) in channels.enumerated() where value > (lowest + highest) / 2 { hue |= 1 << bit }
    return highest > brightThreshold ? hue + Color.firstBrightIndex : hue
  }

  private static func squaredDistance(_ one: [Int], _ other: [Int]) -> Int {
    zip(one, other).map { ($0 - $1) * ($0 - $1) }.reduce(0, +)
  }
}
