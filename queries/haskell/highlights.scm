; Names, from the general to the particular: the later pattern wins.

[(variable) (implicit_variable)] @variable
(name) @type
(constructor) @constructor
(module_id) @module
(label) @label

((constructor) @boolean
  (#any-of? @boolean "True" "False"))

((variable) @boolean
  (#eq? @boolean "otherwise"))

(field_name (variable) @variable.member)
(projection_selector field: (variable) @variable.member)

; Calls. In a type the head of an application has another field, so `m a` is none.

(apply function: [(variable) @function.call (qualified id: (variable) @function.call)])

((infix
  left_operand: [(variable) @function.call (qualified id: (variable) @function.call)]
  operator: (operator) @_operator)
  (#any-of? @_operator "$" "$!" "<$>" "."))

((infix
  operator: (operator) @_operator
  right_operand: [(variable) @function.call (qualified id: (variable) @function.call)])
  (#eq? @_operator "."))

; Definitions. Everything defined at the top level counts as a function, with arguments or without.

(function name: (variable) @function)
(declarations (bind name: (variable) @function))
(class_declarations (bind name: (variable) @function))
(instance_declarations (bind name: (variable) @function))

(import_name variable: (variable) @function)
(export variable: [(variable) @function (qualified id: (variable) @function)])
(children (variable) @variable.member)

(signature name: (variable) @function)
(signature names: (binding_list (variable) @function))

((signature name: (variable) @variable type: [(name) (apply) (list) (tuple) (variable)]) @_signature
  (#has-parent? @_signature local_binds))

; Parameters, as deep as patterns commonly nest.

(patterns
  [
    (variable) @variable.parameter
    (strict (variable) @variable.parameter)
    (irrefutable (variable) @variable.parameter)
    (as (variable) @variable.parameter)
    (list (variable) @variable.parameter)
    (tuple (variable) @variable.parameter)
    (record (field_pattern pattern: (variable) @variable.parameter))
  ])

(patterns
  (parens
    [
      (apply argument: (variable) @variable.parameter)
      (apply (apply argument: (variable) @variable.parameter))
      (apply (apply (apply argument: (variable) @variable.parameter)))
      (infix (variable) @variable.parameter)
      (infix (infix (variable) @variable.parameter))
      (signature (variable) @variable.parameter . "::")
    ]))

(function (infix (variable) @variable.parameter) (match))

; Operators and punctuation

[
  (operator) (constructor_operator) (all_names)
  "=" "|" "::" "∷" "->" "→" "<-" "←" "=>" "⇒" "->." "⊸" "\\" "@" "~" "!" "-" ".."
  "%" "*" "★" "$" "$$" "'" "''" "`"
] @operator

(infix_id [(variable) @operator (qualified id: (variable) @operator)])

["," ";" "."] @punctuation.delimiter
["(" ")" "[" "]" "{" "}" "(#" "#)" "|]" "||]" "⟦" "⟧"] @punctuation.bracket
(wildcard) @operator
"_" @character.special

; Keywords

[
  "let" "in" "where" "do" "mdo" "rec" "deriving" "default" "forall" "∀" "foreign" "pattern"
  "infix" "infixl" "infixr" "group" "by" "using"
] @keyword

["if" "then" "else" "case" "cases" "of"] @keyword.conditional
["module" "import" "export" "qualified" "as" "hiding"] @keyword.import
["data" "newtype" "type" "class" "instance" "family" "role"] @keyword.type
["stock" "anyclass" "via" "nominal" "representational" "phantom" (calling_convention) (safety)] @keyword.modifier
(deriving_strategy "newtype" @keyword.modifier)

; Template Haskell

(quote ["d" "e" "p" "t"] @function.macro)
(quoter [(variable) @function.macro (qualified id: (variable) @function.macro)])
(quote "|" @punctuation.bracket)
(quasiquote "|" @punctuation.bracket)
(quasiquote_body) @string

; Literals

(integer) @number
(float) @number.float
(char) @character
[(string) (import_package)] @string

; Escapes have no nodes.
([(char) (string)] @lexer
  (#contains? @lexer "\\"))

; Comments and directives

(haddock) @comment.documentation
(pragma) @keyword.directive

; Only the lexer knows whether a comment line carries on the documentation above it.
(comment) @lexer

; The grammar parses only the first branch of an `#if`, and folds the others into the directive.
(cpp) @lexer

; The loose tokens of a syntax error are the parser's guesses: it even splits comments into words and operators.
(ERROR _ @lexer)
