import Tokens
import TreeSitter

/// What one capture name of one pattern means for colours.
struct SlotMeaning {
  enum Role: Equatable {
    case unused
    case highlight(TokenKind)
    case scope, definition, definitionValue, reference, ignoredReference
    case injectionContent, injectionLanguage
  }

  /// How `#offset!` moves a capture's start and end.
  struct Offset {
    struct Move {
      let rows: Int
      let columns: Int
    }

    let start: Move
    let end: Move
  }

  let pattern: Int
  var role: Role
  var priority = Canvas.defaultPriority
  /// Of two highlights with one priority on one node, the one with the higher rank wins.
  let rank: Int
  var offset: Offset?
  /// Whether an edit inside the captured node can change what the match means, whatever its predicates say.
  var readsText = false
  /// Whether the slot colours plain names, so that a reserved word in it goes to the lexer.
  var yieldsReservedWords = false
  /// This is true after `#is? local`, and false after `#is-not? local`.
  var requiresLocal: Bool?
  /// Whether a definition is visible in all of its scope, and not only after itself.
  var isHoisted = false
  /// Whether a scope hides the definitions outside it.
  var isClosed = false
  /// Whether a definition belongs to the scope around the innermost one, as a function's name does.
  var belongsToParentScope = false
  /// The colour of a definition's references. If it is plain, they take the colour that the definition itself has.
  var referenceKind = TokenKind.plain
  /// Whether the pattern is one of limn's own.
  var isBuiltIn = false

  /// What the matcher has to know of this meaning.
  var use: SlotUse {
    var use = SlotUse(
      isUsed: role != .unused, readsText: readsText || yieldsReservedWords,
      strength: priority * (Canvas.rankLimit + 1) + rank)
    if case .highlight = role {
      // No weaker highlight can show on a node that one is sure to colour from end to end.
      let coloursWholeNode = offset == nil && requiresLocal == nil
      use.rivalry = coloursWholeNode ? .claims : .yields
    }
    return use
  }
}

/// What a pattern's directives say about the text that it injects.
struct InjectionSettings {
  enum Language: Equatable {
    /// The text of a capture names the language.
    case captured
    /// The language is that of the tree itself.
    case own
    /// The language is that of the tree in which this tree is injected.
    case parent
    case named(String)
  }

  /// Which children of a captured node belong to the injected text.
  enum Children: Equatable {
    case included, namedLeftOut, leftOut
    /// Only the children of this type are injected. It is nil for a type that the grammar lacks.
    case only(Grammar.Symbol?)
  }

  var language = Language.captured
  var children = Children.namedLeftOut
  /// Whether all of the pattern's matches are parsed as one text.
  var isCombined = false
}
