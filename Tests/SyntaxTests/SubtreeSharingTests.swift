import Languages
import TestSupport
import Testing
import Text
import TreeSitter

@Suite struct SubtreeSharingTests {
  private func parse(_ text: String, grammar name: String) throws -> Tree {
    let grammar = try Grammar(name: name, path: try #require(Project.catalog.grammarPath(name)))
    return try #require(Parser(grammar).parse(TreeText(Rope(text))))
  }

  @Test(arguments: try SyntaxTests.samples()) func thisRuntimePassesTheCheck(sample: Sample) throws {
    let (text, language) = try sample.load()
    let tree = try parse(text, grammar: try #require(language.grammar))
    #expect(SubtreeSharing.isRecognised(tryingOn: tree) == true)

    var editedNodes = tree.root.wasEdited ? 1 : 0
    tree.root.visitDescendants { node in
      if node.wasEdited { editedNodes += 1 }
      return true
    }
    #expect(editedNodes == 0)
  }

  @Test func otherLayoutsFailTheCheck() throws {
    let tree = try parse(#"{"a": [1, true], "b": {"c": null}}"#, grammar: "json")
    func passes(_ isShared: (Node, Node) -> Bool) -> Bool? { SubtreeSharing.isRecognised(tryingOn: tree, by: isShared) }
    #expect(passes(SubtreeSharing.isShared) == true)
    #expect(passes { _, _ in true } == false)
    #expect(passes { _, _ in false } == false)
    // This word would describe a node, and not identify it.
    #expect(passes { $0.type == $1.type && $0.range == $1.range && $0.wasEdited == $1.wasEdited } == false)
    // This word would hold a small leaf without the flag that an edit sets.
    #expect(passes { SubtreeSharing.isShared($0, $1) || ($0.type == "{" && $1.type == "{") } == false)
  }

  @Test func treeWithNoLeafProvesNothing() throws {
    #expect(SubtreeSharing.isRecognised(tryingOn: try parse(" \n", grammar: "json")) == nil)
  }
}
