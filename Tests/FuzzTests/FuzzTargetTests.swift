import FuzzTargets
import TestSupport
import Testing

@Suite struct FuzzTargetTests {
  @Test(arguments: fuzzTargets.map { $0.name }) func targetAcceptsItsSeeds(name: String) throws {
    let scratch = try Scratch()
    defer { withExtendedLifetime(scratch) {} }
    let type = try #require(fuzzTargets.first { $0.name == name })
    let target = try type.init(Workspace(scratch: scratch.path, grammars: [Project.grammars]))
    let seeds = try target.seeds()
    #expect(!seeds.isEmpty)
    for seed in seeds { #expect(try target.run(seed), "\(String(decoding: seed, as: UTF8.self))") }
  }
}
