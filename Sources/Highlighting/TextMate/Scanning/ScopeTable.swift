import Scopes
import Text
import Tokens

/// The stacks of scopes that one text has reached. Equal stacks have one number, and the root's is 0.
struct ScopeTable {
  private struct Node {
    let parent: Int32
    let scope: Int32
    let kind: TokenKind
    /// The number of the injections that the stack meets, once that has been asked.
    var injections: Int32?
  }

  private var nodes = [Node(parent: -1, scope: 0, kind: .plain)]
  /// The single scopes, by their numbers.
  private var scopes: [String]
  private var scopeNumbers: [ArraySlice<UInt8>: Int32] = [:]
  /// The stack that results from a stack and a scope, and from a stack and a rule's whole name.
  private var byScope = FingerprintTable<Int32>()
  private var byTemplate = FingerprintTable<Int32>()
  /// The kind that results from an enclosing kind and a scope.
  private var kinds = FingerprintTable<TokenKind>()
  /// The stacks that have been asked for as objects.
  private var objects: [ScopeStack?] = []

  init(root: String) { scopes = [root] }

  var count: Int { nodes.count }

  @inline(__always)
  func kind(of stack: Int32) -> TokenKind { nodes[Int(stack)].kind }

  /// Returns a stack with a name added that refers to no group.
  @inline(__always)
  mutating func adding(_ template: ScopeTemplate, to stack: Int32, in book: RuleBook) -> Int32 {
    let key = pairKey(stack, template.number)
    if let known = byTemplate[key] { return known }
    let result = adding(book.text(of: template), to: stack)
    byTemplate.set(key, to: result)
    return result
  }

  /// Returns a stack with scopes added, which spaces separate.
  mutating func adding(_ name: ArraySlice<UInt8>, to stack: Int32) -> Int32 {
    name.split(separator: .space, omittingEmptySubsequences: false).reduce(stack) { adding(scope: $1, to: $0) }
  }

  @inline(__always)
  mutating func injectionSet(of stack: Int32, in contexts: Contexts) -> Int32 {
    if let known = nodes[Int(stack)].injections { return known }
    let set = contexts.hasInjections ? contexts.injectionSet(for: names(of: stack)) : 0
    nodes[Int(stack)].injections = set
    return set
  }

  mutating func object(of stack: Int32) -> ScopeStack {
    objects += repeatElement(nil, count: nodes.count - objects.count)
    if let known = objects[Int(stack)] { return known }
    // The enclosing stacks are made first, in a loop, since they can be too many for recursion.
    for outer in chain(from: stack).dropFirst().prefix(while: { objects[Int($0)] == nil }).reversed() {
      _ = makeObject(of: outer)
    }
    return makeObject(of: stack)
  }

  private mutating func makeObject(of stack: Int32) -> ScopeStack {
    let node = nodes[Int(stack)]
    let object = ScopeStack(scopes[Int(node.scope)], in: node.parent < 0 ? nil : objects[Int(node.parent)])
    objects[Int(stack)] = object
    return object
  }

  /// A stack and those around it, up to the root.
  private func chain(from stack: Int32) -> some Sequence<Int32> {
    sequence(first: stack) { [nodes] in $0 == 0 ? nil : nodes[Int($0)].parent }
  }

  private func names(of stack: Int32) -> [String] {
    chain(from: stack).map { scopes[Int(nodes[Int($0)].scope)] }.reversed()
  }

  private mutating func adding(scope text: ArraySlice<UInt8>, to stack: Int32) -> Int32 {
    let scope = number(ofScope: text)
    if let known = byScope[pairKey(stack, scope)] { return known }
    let enclosing = kind(of: stack)
    let kindKey = pairKey(Int32(enclosing.rawValue), scope)
    let kind = kinds[kindKey] ?? ScopeKinds.builtIn.kind(of: text, inside: enclosing)
    kinds.set(kindKey, to: kind)
    byScope.set(pairKey(stack, scope), to: Int32(nodes.count))
    nodes.append(Node(parent: stack, scope: scope, kind: kind))
    return Int32(nodes.count - 1)
  }

  private mutating func number(ofScope text: ArraySlice<UInt8>) -> Int32 {
    if let known = scopeNumbers[text] { return known }
    scopeNumbers[text] = Int32(scopes.count)
    scopes.append(String(decoding: text, as: UTF8.self))
    return Int32(scopes.count - 1)
  }
}
