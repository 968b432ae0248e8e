import Languages
import TestSupport
import Testing
import Text

@Suite struct DetectionTests {
  private struct Fixed: DetectionStrategy {
    let names: [String]

    func candidates(for evidence: Evidence, in index: LanguageIndex) -> [String] { names }
  }

  private static let firstLines = [
    "diff --git a b", "# syntax=docker/dockerfile:1", "{-# LANGUAGE CPP #-}", "<!DOCTYPE html>", #"{"a": 1}"#,
    "2024-03-01 12:00:01 started", "<?php", ">>> import os", "Traceback (most recent call last):", "#compdef a",
    "// swift-tools-version: 6.2", "<svg>", "%YAML 1.2",
  ]

  private func detected(_ catalog: Catalog, path: String?, text: String = "") -> String? {
    catalog.detect(path: path, text: Rope(text))?.name
  }

  /// With an empty folder on disk for every language, a catalogue takes all claims from the definitions themselves.
  @Test func indexOfTheBuildAgreesWithTheDefinitions() throws {
    let builtIn = Catalog(.init())
    let scratch = try Scratch(Dictionary(uniqueKeysWithValues: builtIn.folderNames.map { ("\($0)/empty", "") }))
    defer { withExtendedLifetime(scratch) {} }
    let parsed = Catalog(.init(user: scratch.path))
    func requireAgreement(path: String?, text: String = "") throws {
      let expected = try #require(detected(parsed, path: path, text: text), "\(path ?? text)")
      #expect(detected(builtIn, path: path, text: text) == expected, "\(path ?? text)")
    }

    let languages = builtIn.languages
    try #require(!languages.isEmpty)
    for language in languages {
      for alias in language.aliases {
        let expected = try #require(parsed.language(named: alias))
        #expect(builtIn.language(named: alias)?.name == expected.name)
      }
      for suffix in language.extensions { try requireAgreement(path: "a.\(suffix)") }
      for name in language.fileNames { try requireAgreement(path: String(name.map { $0 == "*" ? "_" : $0 })) }
      for program in language.interpreters { try requireAgreement(path: nil, text: "#!/bin/\(program)") }
    }
    for line in Self.firstLines { try requireAgreement(path: nil, text: line) }
    let foundByFirstLine = Self.firstLines.compactMap { detected(builtIn, path: nil, text: $0) }
    #expect(foundByFirstLine == languages.filter { !$0.firstLines.isEmpty }.map(\.name))
  }

  @Test(arguments: ["", "!", "zzzz", "py python", "py\nextension", "parts"]) func strangeKeyIsNoClaim(key: String) {
    #expect(Project.catalog.language(named: key)?.name == nil)
  }

  @Test func usersClaimsWinWithinEachStrategy() throws {
    let header =
      "format 1\naliases py\nextensions c txt a.b.c.d\nfilenames *file.*\ninterpreters sh\nfirst-line /^<\\?/"
    let scratch = try Scratch(["toy/language.limn": header])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(user: scratch.path))
    #expect(catalog.language(named: "PY")?.name == "toy")
    for path in ["a.c", "x.a.b.c.d", "Dockerfile.prod", "a.c.bak~"] { #expect(detected(catalog, path: path) == "toy") }
    for text in ["#!/bin/sh", "<?php"] { #expect(detected(catalog, path: nil, text: text) == "toy") }
    #expect(detected(catalog, path: "CMakeLists.txt") == "cmake")
  }

  @Test func brokenDefinitionIsReportedOnceAClaimIsLookedUp() throws {
    let scratch = try Scratch(["python/language.limn": "format 2"])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(user: scratch.path))
    #expect(catalog.language(named: "c")?.name == "c")
    #expect(catalog.problems.isEmpty)
    #expect(detected(catalog, path: "a.c") == "c")
    #expect(catalog.problems.count == 1)
    #expect(detected(catalog, path: "a.py") == "python")
  }

  @Test func nameWithManyDotsIsJudgedByItsEnd() {
    #expect(detected(Project.catalog, path: String(repeating: "a.", count: 16_000) + "rs") == "rust")
  }

  @Test func laterStrategiesNarrowTheCandidates() {
    func winner(_ answers: [String]...) -> String? {
      Project.catalog.detect(path: nil, text: Rope(""), using: Detector(answers.map(Fixed.init)))?.name
    }
    #expect(winner([], ["c", "cpp", "go"], ["lua"], ["go", "cpp"], ["go"]) == "go")
    #expect(winner(["c", "cpp"], ["lua"]) == "c")
    #expect(winner(["c"], ["cpp"]) == "c")
    #expect(winner([], []) == nil)
  }
}
