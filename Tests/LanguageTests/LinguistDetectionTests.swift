import Installer
import Languages
import Patterns
import Platform
import TestSupport
import Testing
import Text

/// Tests detection with Linguist's set. `Tests/Tools/check_detection` compares it with Linguist itself.
@Suite struct LinguistDetectionTests {
  typealias Case = (path: String, text: String, language: String?)

  private static let cPlusPlusHeader =
    "#pragma once\n#include <vector>\nnamespace app {\ntemplate <typename T>\nclass Queue {\npublic:\n};\n}\n"
  private static let objectiveCHeader = "#import <Foundation/Foundation.h>\n@interface Door : NSObject\n@end\n"
  private static let prolog = "parent(ann, bob).\nancestor(X, Y) :- parent(X, Y).\n"
  private static let manPage = ".TH TOY 1\n.SH NAME\ntoy \\- plays\n"

  /// These have the same result with Linguist's set and without.
  static let builtInCases: [Case] = [
    ("queue.h", cPlusPlusHeader, "cpp"), ("a.h", "", "c"),
    ("a.h", "/*\nclass of errors, as in std::errc\n*/\n#include <stdio.h>\nint f(void);\n", "c"),
    ("app_de.ts", "<?xml version=\"1.0\"?>\n<!DOCTYPE TS>\n<TS version=\"2.1\" language=\"de\">\n</TS>\n", "xml"),
    ("a.ts", "const a = <TS>b;\n", "typescript"), ("a.ts", "#!/usr/bin/env node\n", "typescript"),
    ("a.tsx", "#!/usr/bin/env tsx\n", "typescriptreact"), ("a.py", "#!/usr/bin/env python3\n", "python"),
    ("tool", "#!/usr/bin/env -S uv run --script\nimport os\n", "python"),
    ("tool", "#!/usr/bin/env -S npx -y tsx\n", "typescript"),
    ("/etc/profile", "", "shellscript"), ("/usr/lib/os-release", "ID=debian\n", "shellscript"),
    (".git/config", "", "ini"), ("/srv/a.git/hooks/../config", "", "ini"), ("src/config", "", nil),
    ("a.properties", "name=value\n", "ini"), ("/etc/systemd/system.conf", "", "ini"),
    ("system.conf", "# Defaults\n\n[Manager]\n#LogLevel=info\n", "ini"), ("a.conf", "server 1\n", nil),
    ("app.log.1", ".TH is no title here\n", "log"), ("app.log.12", "", "log"), ("libtoy.so.1", "words\n", nil),
    ("jquery.min.js", "", "javascript"), ("a.cs", "x", "csharp"), ("a.md", "; x\n", "markdown"), ("a.rs", "x", "rust"),
    ("a.sql", "BEGIN;\n", "sql"), ("a.sc", "println(1)\n", "scala"), ("a.cfg", "a = 1\n", "ini"),
    ("a.php", "<?php\n", "php"), ("a.yaml", "a: 1\n", "yaml"), ("notes.txt", "diff --git a b\n", "diff"),
    ("a.tpl2", "{{ header }}\n<?xml version=\"1.0\"?>\n", "xml"),
  ]

  static let linguistCases: [Case] = [
    ("door.h", objectiveCHeader, "objective-c"), ("door.m", objectiveCHeader, "objective-c"),
    ("a.m", "% Adds one.\nfunction y = f(x)\n", "matlab"), ("a.pl", prolog, "prolog"), ("a.pl", "use v6;\n", "raku"),
    ("a.pl", "#!/usr/bin/perl\n" + prolog, "perl"), ("a.pod", "#!/usr/bin/perl\n", "pod"),
    ("a.pl", "print 1;\n", "perl"), ("a.pl", "# A note\n", "perl"), ("a.pm", "say 1;\n", "perl"),
    ("a.PL", "", "perl"), ("a.r", "x\n", "r"), ("a.ex", "", "elixir"),
    ("a.fs", "printfn \"hi\"\n", "fsharp"), ("a.pl", "likes(a, b).\nlikes(b, c).\n", "prolog"),
    ("a.pl", "for my $i (1..3) { say $i }\n", "perl"), ("a.t", "ok 1;\n", "perl"),
    // No heuristic fits these two, so the classifier decides.
    ("a.pl", String(repeating: "edge(a, b).\n% A fact.\nlist([H|T], X).\n", count: 5), "prolog"),
    ("a.pl", String(repeating: "my $self = shift;\n$self->{name} = $_[0];\n", count: 5), "perl"),
    ("a.properties", "# Texts\nname=value\n", "java-properties"), ("toy.1", manPage, "roff-manpage"),
    ("toy.3ssl", manPage, "roff-manpage"), ("toy.1.in", manPage, "roff-manpage"), ("a.tex.bak~", "", "tex"),
    ("a.sol", "words\n", nil), ("a.sol", "pragma solidity ^0.8.0;\n", "solidity"),
    ("a", "#!/usr/bin/env perl6\n", "raku"), ("a", "#!/bin/sh\nexec tclsh \"$0\" \"$@\"\n", "tcl"),
    ("a.sh", "#!/usr/bin/perl\n", "perl"), ("a.txt", "vim:tw=78:ft=help:\n", "vim-help-file"),
    ("a", "; -*- mode: emacs-lisp -*-\n", "emacs-lisp"), ("BUILD", "", "starlark"), ("build", "", nil),
    ("Build", "#!/usr/bin/perl\n", "perl"), ("home/.ssh/config", "", "ssh-config"),
    ("page.blade.php", "", "blade"), ("haproxy.cfg", "", "haproxy"), ("a.php", "<?hh // strict\n", "hack"),
  ]

  private func detected(_ path: String, _ text: String = "", in catalog: Catalog = Project.catalog) -> String? {
    catalog.detect(path: path, text: Rope(text))?.name
  }

  @Test(arguments: builtInCases + linguistCases) func fileHasItsLanguage(path: String, text: String, language: String?)
  {
    #expect(detected(path, text) == language)
    let fromWindows =
      "\u{FEFF}" + text.split(separator: "\n", omittingEmptySubsequences: false).joined(separator: "\r\n")
    #expect(detected(path, fromWindows) == language)
  }

  @Test(arguments: builtInCases + [("door.h", objectiveCHeader, "c"), ("a.py", "#!/usr/bin/ruby\n", "python")])
  func builtInLanguageNeedsNoSet(path: String, text: String, language: String?) {
    #expect(detected(path, text, in: Catalog(.init())) == language)
  }

  /// A damaged index is reported as soon as it is read.
  @Test func ordinaryFileReadsNoneOfLinguistsData() throws {
    let scratch = try Scratch(["textmate/linguist/index": "damaged"])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(grammars: [scratch.path]))
    for sample in try Project.samples() {
      #expect(catalog.detect(path: sample.path, text: Rope(validUTF8: try Files.read(sample.path))) != nil)
      try #require(catalog.problems == [], "\(sample.relativePath)")
    }
    #expect(detected("tool", "#!/bin/bash\n", in: catalog) == "shellscript")
    #expect(catalog.detect(path: nil, text: Rope("diff --git a b\n"))?.name == "diff")
    for language in Catalog(.init()).languages {
      for suffix in language.extensions { #expect(detected("a.b.\(suffix)", "<a>\n", in: catalog) != nil) }
    }
    #expect(detected("queue.h.orig", Self.cPlusPlusHeader, in: catalog) == "cpp")
    #expect(catalog.problems == [])
    #expect(detected("a.pl", in: catalog) == nil && catalog.problems.count == 1)
  }

  @Test func longerExtensionsOfLinguistBeatBuiltInOnes() {
    for language in Project.catalog.allLanguages {
      for suffix in language.installed?.language.extensions ?? [] where suffix.contains(".") {
        #expect(detected("a.\(suffix)") == language.name, "\(suffix)")
      }
    }
  }

  @Test(arguments: [("ShellSession", "console"), ("Python console", "pycon"), ("Python traceback", "python-traceback")])
  func sessionOfLinguistIsTheBuiltInOne(title: String, name: String) throws {
    let language = try Project.language(title)
    #expect(language.name == name && language.scopeName == nil)
  }

  @Test func usersDefinitionBeatsEveryRival() throws {
    let scratch = try Scratch([
      "toy/language.limn":
        "format 1\nextensions pl ts\nfilenames BUILD *.toy.ex\ninterpreters raku\nfirst-line /^%toy/",
      "typescript/highlights.scm": "", "c/highlights.scm": "",
    ])
    defer { withExtendedLifetime(scratch) {} }
    let catalog = Catalog(.init(user: scratch.path, grammars: [Project.grammars]))
    let files = [
      ("a.pl", "#!/usr/bin/perl\n"), ("a.ts", "<?xml version=\"1.0\"?>"), ("BUILD", ""), ("a.raku", "#!/bin/raku\n"),
      ("a.toy.ex", "#!/usr/bin/elixir\n"), ("a.m", "%toy\n"),
    ]
    for (path, text) in files { #expect(detected(path, text, in: catalog) == "toy", "\(path)") }
    // Queries for C are no claim to `.h`.
    #expect(detected("queue.h", Self.cPlusPlusHeader, in: catalog) == "cpp")
  }

  @Test func onlyTheStartOfALongTextCounts() {
    let filler = String(repeating: "int f(void);\n", count: 5000)
    #expect(detected("a.h", filler + Self.cPlusPlusHeader) == "c")
    #expect(detected("a.h", Self.cPlusPlusHeader + filler) == "cpp")
  }

  @Test(arguments: [("a.", "ex", "elixir"), (".", "", nil), ("../", "a.ex", "elixir")] as [(String, String, String?)])
  func longNameIsJudgedByItsEnd(part: String, end: String, language: String?) {
    #expect(detected(String(repeating: part, count: 16_000) + end) == language)
    #expect(detected("a.ex" + String(repeating: ".bak", count: 16_000)) == "elixir")
  }

  @Test func damagedDetectionFileCostsOnlyTheChoiceAmongRivals() throws {
    let set = try #require(Project.catalog.textMateSets.last).layout
    let whole = try Files.read(set.detection)
    let scratch = try Scratch()
    try scratch.write("textmate/linguist/index", Files.read(set.index))
    for bytes in [[], Array(whole[..<20]), Array(whole[..<2000]), Array(whole[..<16]) + Array(whole.reversed())] {
      try scratch.write("textmate/linguist/detection", bytes)
      #expect(detected("a.pl", Self.prolog, in: Catalog(.init(grammars: [scratch.path]))) == "perl")
    }
    try scratch.write("textmate/linguist/detection", [])
    #expect(try scratch.run("LIMN_GRAMMARS=$PWD limn doctor").output.contains("detection: this is missing, damaged"))
  }

  /// The tokens are those that `Linguist::Tokenizer.tokenize` gives in Linguist 7.22.1.
  @Test(arguments: [
    (
      "#!/usr/bin/env A=1 perl -w\nmy $x = 0x1F + 2.5e+3; # note\n# comment\n",
      "SHEBANG#!perl my $x = + ; # note COMMENT#"
    ),
    (
      "/* a */ \"s\\\"t\" 'c' a->b <<= x::y averyveryverylongidentifier\n",
      "COMMENT/* a -> b <<= x :: y averyveryverylon"
    ),
    (
      ".\\\" roff\n.TH A 1\n  // c\n(* m *) <!-- x --> {- h -} @foo (...) <?php",
      "COMMENT.\\\" .TH A COMMENT// COMMENT(* COMMENT<!-- COMMENT{- @foo (...) <? php"
    ),
  ]) func tokensAreLinguists(text: String, tokens: String) {
    #expect(
      SampleTokenizer(Array(text.utf8)).map { String(decoding: $0, as: UTF8.self) }.joined(separator: " ") == tokens)
  }

  @Test(arguments: [
    ("^b$", "a\nb\nc", "ab"), ("(?m:a.b)", "a\nb", "ab"), (#"^[\s&&[^\n]]+="#, " \t=", "\n="), (#"x\h"#, "xF", "x "),
  ]) func rubyPatternKeepsItsMeaning(source: String, matching: String, other: String) throws {
    let pattern = try Pattern(RubyPattern.translate([source]), unicode: false)
    #expect(pattern.matches(ArraySlice(matching.utf8)) && !pattern.matches(ArraySlice(other.utf8)))
  }
}
