; What JavaScript and TypeScript share. Parameter lists and class fields differ between their grammars.

; Names

[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @variable
[(property_identifier) (private_property_identifier)] @variable.member
(statement_identifier) @label

([(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @type
  (#match? @type "^[A-Z]"))

([
  (identifier) @constant
  (shorthand_property_identifier) @constant
  (shorthand_property_identifier_pattern) @constant
  (member_expression property: (property_identifier) @constant)
]
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; Calls

(call_expression function: (identifier) @function.call)

(call_expression
  function: (member_expression property: [(property_identifier) (private_property_identifier)] @function.method.call))

(new_expression
  constructor: [(identifier) @constructor (member_expression property: (property_identifier) @constructor)])

; Builtins, unless a local has taken the name

[(this) (super)] @variable.builtin

((identifier) @variable.builtin
  (#any-of? @variable.builtin
    "arguments" "console" "document" "exports" "globalThis" "module" "process" "window")
  (#is-not? local))

((identifier) @function.builtin
  (#any-of? @function.builtin
    "clearInterval" "clearTimeout" "decodeURI" "decodeURIComponent" "encodeURI" "encodeURIComponent" "eval"
    "isFinite" "isNaN" "parseFloat" "parseInt" "queueMicrotask" "require" "setInterval" "setTimeout"
    "structuredClone")
  (#is-not? local))

((identifier) @type.builtin
  (#any-of? @type.builtin
    "AggregateError" "Array" "ArrayBuffer" "Atomics" "BigInt" "BigInt64Array" "BigUint64Array" "Boolean"
    "DataView" "Date" "Error" "EvalError" "FinalizationRegistry" "Float32Array" "Float64Array" "Function"
    "Int16Array" "Int32Array" "Int8Array" "Intl" "Iterator" "JSON" "Map" "Math" "Number" "Object" "Promise"
    "Proxy" "RangeError" "ReferenceError" "Reflect" "RegExp" "Set" "SharedArrayBuffer" "String" "Symbol"
    "SyntaxError" "TypeError" "URIError" "Uint16Array" "Uint32Array" "Uint8Array" "Uint8ClampedArray" "WeakMap"
    "WeakRef" "WeakSet")
  (#is-not? local))

((identifier) @constant.builtin
  (#any-of? @constant.builtin "NaN" "Infinity"))

; Definitions

(function_declaration name: (identifier) @function)
(function_expression name: (identifier) @function)
(generator_function_declaration name: (identifier) @function)
(generator_function name: (identifier) @function)
(method_definition name: [(property_identifier) (private_property_identifier)] @function.method)

((method_definition name: (property_identifier) @constructor)
  (#eq? @constructor "constructor"))

(class_declaration name: (_) @type)
(class name: (_) @type)
(arrow_function parameter: (identifier) @variable.parameter)
(namespace_import (identifier) @module)
(namespace_export (identifier) @module)

; A name that is given a function is a function.

(variable_declarator
  name: (identifier) @function
  value: [(arrow_function) (function_expression) (generator_function)])

(assignment_expression
  left: [
    (identifier) @function
    (member_expression property: [(property_identifier) (private_property_identifier)] @function.method)
  ]
  right: [(arrow_function) (function_expression) (generator_function)])

(pair
  key: (property_identifier) @function.method
  value: [(arrow_function) (function_expression) (generator_function)])

; Literals

[(null) (undefined)] @constant.builtin
[(true) (false)] @boolean
(number) @number

((number) @number.float
  (#match? @number.float "^[\\d_]*[.eE]"))

[(string) (template_string)] @string
(escape_sequence) @string.escape
(template_substitution) @none
(regex) @string.regexp
(regex_flags) @character.special

[(comment) (html_comment)] @comment
(hash_bang_line) @keyword.directive

((comment) @comment.documentation
  (#match? @comment.documentation "^/\\*\\*[^*/]"))

; Operators and punctuation

[
  "+" "-" "*" "%" "**" "++" "--" "&" "|" "^" "~" "<<" ">>" ">>>" "!" "&&" "||" "??" "=>" "..."
  "=" "+=" "-=" "*=" "/=" "%=" "**=" "&=" "|=" "^=" "<<=" ">>=" ">>>=" "&&=" "||=" "??="
  "==" "===" "!=" "!==" "<" "<=" ">" ">="
] @operator

(binary_expression "/" @operator)

["." "," ":" ";" (optional_chain)] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
(template_substitution ["${" "}"] @punctuation.special)

; Decorators

(decorator
  [
    "@" @attribute
    (identifier) @attribute
    (member_expression [(identifier) (property_identifier) "."] @attribute)
    (call_expression function: (identifier) @attribute)
    (call_expression function: (member_expression [(identifier) (property_identifier) "."] @attribute))
  ])

; Keywords

["const" "let" "var" "with"] @keyword
["if" "else" "switch" "case"] @keyword.conditional
["async" "await"] @keyword.coroutine
"debugger" @keyword.debug
["try" "catch" "finally" "throw"] @keyword.exception
"function" @keyword.function
["import" "export" "from" "as" "default"] @keyword.import
["static" "extends" "get" "set"] @keyword.modifier
["new" "delete" "typeof" "void" "in" "instanceof"] @keyword.operator
["for" "of" "while" "do" "break" "continue"] @keyword.repeat
["return" "yield"] @keyword.return
"class" @keyword.type

; The grammar takes `default` in `import { default as x }` for a name.
([
  (import_specifier (identifier) @keyword.import)
  (export_specifier (identifier) @keyword.import)
  (namespace_export (identifier) @keyword.import)
]
  (#eq? @keyword.import "default"))

(switch_default "default" @keyword.conditional)
(ternary_expression ["?" ":"] @keyword.conditional.ternary)
(meta_property ["meta" "target"] @variable.member)

; Some versions of the grammar read `await (x)` as a call.
((call_expression function: (identifier) @keyword.coroutine)
  (#eq? @keyword.coroutine "await"))

; optional
"using" @keyword
