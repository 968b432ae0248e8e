import LSP
import Testing

@Suite struct URITests {
  @Test(arguments: [
    ("file:///a%20b/%C3%A9.py", "/a b/é.py"),
    ("file://host/a.py?query#fragment", "/a.py"),
    ("untitled:Untitled-1", "Untitled-1"),
    ("a.py", "a.py"),
    ("file:///[id]/a%20b.ts", "/[id]/a b.ts"),
    ("file:///100%.py", "/100%.py"),
    ("file:///caf%E9.py", "/caf\u{FFFD}.py"),
  ]) func pathOfURI(uri: String, expected: String) {
    #expect(path(ofURI: uri) == expected)
  }

  @Test(arguments: [
    ("/a b/é.py", "file:///a%20b/%C3%A9.py"),
    ("/[id]/%20?#", "file:///%5Bid%5D/%2520%3F%23"),
    ("/c++/@types/a:b", "file:///c++/@types/a:b"),
    ("/", "file:///"),
  ]) func uriOfPath(file: String, expected: String) {
    #expect(uri(ofAbsolutePath: file) == expected)
    #expect(path(ofURI: expected) == file)
  }
}
