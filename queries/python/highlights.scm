; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names

(identifier) @variable

((identifier) @type
  (#match? @type "^_*[A-Z]"))

((identifier) @constant
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

; Annotations

(type (identifier) @type)
(generic_type (identifier) @type)
(splat_type (identifier) @type)

; Calls

(call function: (identifier) @function.call)

((call function: (identifier) @constructor)
  (#match? @constructor "^_*[A-Z]"))

(class_pattern (dotted_name (identifier) @type .))

; Builtins, unless a local has taken the name

((identifier) @function.builtin
  (#any-of? @function.builtin
    "__import__" "abs" "aiter" "all" "anext" "any" "ascii" "bin" "breakpoint" "callable" "chr" "classmethod"
    "compile" "delattr" "dir" "divmod" "enumerate" "eval" "exec" "filter" "format" "getattr" "globals" "hasattr"
    "hash" "help" "hex" "id" "input" "isinstance" "issubclass" "iter" "len" "locals" "map" "max" "min" "next"
    "oct" "open" "ord" "pow" "print" "property" "repr" "reversed" "round" "setattr" "sorted" "staticmethod" "sum"
    "super" "vars" "zip")
  (#is-not? local))

((identifier) @type.builtin
  (#any-of? @type.builtin
    "bool" "bytearray" "bytes" "complex" "dict" "float" "frozenset" "int" "list" "memoryview" "object" "range"
    "set" "slice" "str" "tuple" "type" "ArithmeticError" "AssertionError" "AttributeError" "BaseException"
    "BaseExceptionGroup" "BlockingIOError" "BrokenPipeError" "BufferError" "BytesWarning" "ChildProcessError"
    "ConnectionAbortedError" "ConnectionError" "ConnectionRefusedError" "ConnectionResetError"
    "DeprecationWarning" "EOFError" "EncodingWarning" "EnvironmentError" "Exception" "ExceptionGroup"
    "FileExistsError" "FileNotFoundError" "FloatingPointError" "FutureWarning" "GeneratorExit" "IOError"
    "ImportError" "ImportWarning" "IndentationError" "IndexError" "InterruptedError" "IsADirectoryError"
    "KeyError" "KeyboardInterrupt" "LookupError" "MemoryError" "ModuleNotFoundError" "NameError"
    "NotADirectoryError" "NotImplementedError" "OSError" "OverflowError" "PendingDeprecationWarning"
    "PermissionError" "ProcessLookupError" "PythonFinalizationError" "RecursionError" "ReferenceError"
    "ResourceWarning" "RuntimeError" "RuntimeWarning" "StopAsyncIteration" "StopIteration" "SyntaxError"
    "SyntaxWarning" "SystemError" "SystemExit" "TabError" "TimeoutError" "TypeError" "UnboundLocalError"
    "UnicodeDecodeError" "UnicodeEncodeError" "UnicodeError" "UnicodeTranslateError" "UnicodeWarning"
    "UserWarning" "ValueError" "Warning" "ZeroDivisionError")
  (#is-not? local))

((identifier) @constant.builtin
  (#any-of? @constant.builtin
    "Ellipsis" "NotImplemented" "__all__" "__builtins__" "__debug__" "__doc__" "__file__" "__loader__" "__name__"
    "__package__" "__path__" "__spec__"))

; Members

(attribute attribute: (identifier) @variable.member)
(keyword_pattern (identifier) @variable.member)
(class_definition body: (block (expression_statement (assignment left: (identifier) @variable.member))))

((attribute attribute: (identifier) @type)
  (#match? @type "^_*[A-Z]"))

([
  (attribute attribute: (identifier) @constant)
  (class_definition body: (block (expression_statement (assignment left: (identifier) @constant))))
]
  (#match? @constant "^_*[A-Z][A-Z\\d_]+$"))

(type (attribute attribute: (identifier) @type))
(call function: (attribute attribute: (identifier) @function.method.call))

((call function: (attribute attribute: (identifier) @constructor))
  (#match? @constructor "^_*[A-Z]"))

; Parameters

(parameters (identifier) @variable.parameter)
(lambda_parameters (identifier) @variable.parameter)
(typed_parameter (identifier) @variable.parameter)
(default_parameter name: (identifier) @variable.parameter)
(typed_default_parameter name: (identifier) @variable.parameter)
(parameters (list_splat_pattern (identifier) @variable.parameter))
(lambda_parameters (list_splat_pattern (identifier) @variable.parameter))
(typed_parameter (list_splat_pattern (identifier) @variable.parameter))
(dictionary_splat_pattern (identifier) @variable.parameter)

((identifier) @variable.builtin
  (#any-of? @variable.builtin "self" "cls"))

(keyword_argument name: (identifier) @variable.parameter)

; Definitions

(function_definition name: (identifier) @function)

(class_definition
  body: (block
    [
      (function_definition name: (identifier) @function.method)
      (decorated_definition (function_definition name: (identifier) @function.method))
    ]))

((function_definition name: (identifier) @constructor)
  (#any-of? @constructor "__init__" "__new__"))

(class_definition name: (identifier) @type)

(type_alias_statement
  left: (type [(identifier) @type.definition (generic_type (identifier) @type.definition)]))

; Imports

(import_statement
  name: [
    (dotted_name (identifier) @module)
    (aliased_import [(identifier) @module (dotted_name (identifier) @module)])
  ])

(import_from_statement module_name: (dotted_name (identifier) @module))
(relative_import (dotted_name (identifier) @module))
"__future__" @module.builtin

; Literals

(none) @constant.builtin
(ellipsis) @constant.builtin
[(true) (false)] @boolean
(integer) @number
(float) @number.float

(string) @string
(expression_statement (string) @string.documentation)
[(escape_sequence) (escape_interpolation)] @string.escape
[(interpolation) (format_expression)] @none
(format_specifier) @string.special

(comment) @comment

((module . (comment) @keyword.directive)
  (#match? @keyword.directive "^#! ?/"))

; Operators and punctuation

[
  "+" "-" "*" "/" "//" "%" "**" "@" "&" "|" "^" "~" "<<" ">>"
  "=" ":=" "+=" "-=" "*=" "/=" "//=" "%=" "**=" "@=" "&=" "|=" "^=" "<<=" ">>="
  "==" "!=" "<>" "<" "<=" ">" ">=" "->"
] @operator

["." "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket

[(line_continuation) (type_conversion)] @punctuation.special
(interpolation ["{" "}"] @punctuation.special)
(format_expression ["{" "}"] @punctuation.special)
(format_specifier ":" @punctuation.special)

"_" @character.special
(wildcard_import "*" @character.special)

; Decorators

(decorator "@" @attribute)
(decorator [(identifier) @attribute (call function: (identifier) @attribute)])

(decorator
  [
    (attribute [(identifier) "."] @attribute)
    (attribute (attribute [(identifier) "."] @attribute))
    (call function: (attribute [(identifier) "."] @attribute))
    (call function: (attribute (attribute [(identifier) "."] @attribute)))
  ])

((decorator "@" @attribute.builtin . (identifier) @attribute.builtin @_name)
  (#any-of? @_name "property" "classmethod" "staticmethod"))

; Keywords

["as" "assert" "del" "exec" "global" "nonlocal" "pass" "print" "with"] @keyword
["if" "elif" "else" "match" "case"] @keyword.conditional
["async" "await"] @keyword.coroutine
["try" "except" "finally" "raise"] @keyword.exception
["def" "lambda"] @keyword.function
["import" "from"] @keyword.import
["and" "or" "not" "in" "is"] @keyword.operator
["for" "while" "break" "continue"] @keyword.repeat
["return" "yield"] @keyword.return
"class" @keyword.type

(aliased_import "as" @keyword.import)
(for_statement "in" @keyword.repeat)
(for_in_clause "in" @keyword.repeat)
(raise_statement "from" @keyword.exception)
(yield "from" @keyword.return)

; The grammar also takes `type(x).y = z` for an alias.
"type" @type.builtin
(type_alias_statement left: (type (attribute attribute: (identifier) @variable.member)))
(type_alias_statement "type" @keyword.type left: (type [(identifier) (generic_type)]))

; Older grammars lack t-strings: the prefix is an error, and the rest a string with no fields.
; tree-sitter calls a pattern impossible if a child can only be an error, so each choice starts with a wildcard.
([
  (argument_list [(_) (ERROR)] @_prefix @lexer . [(string) (concatenated_string)] @lexer)
  (assignment [(_) (ERROR)] @_prefix @lexer . [(string) (concatenated_string)] @lexer)
  (augmented_assignment [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (binary_operator [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (concatenated_string [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (conditional_expression [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (expression_list [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (keyword_argument [(_) (ERROR)] @_prefix @lexer . [(string) (concatenated_string)] @lexer)
  (list [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (pair [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
  (parenthesized_expression [(_) (ERROR)] @_prefix @lexer . [(string) (concatenated_string)] @lexer)
  (return_statement [(_) (ERROR)] @_prefix @lexer . [(string) (concatenated_string)] @lexer)
  (tuple [(_) (ERROR)] @_prefix @lexer . (string) @lexer)
]
  (#kind-eq? @_prefix ERROR)
  (#match? @_prefix "^(?i:r?t|tr)$")
  (#set! priority 105))

; The grammar takes the format specifier in `f"{x:=10}"` for an assignment.
((interpolation (named_expression) @lexer)
  (#set! priority 105))

; `except*` is one token in older grammars, and two in newer ones.
; optional
"except*" @keyword.exception

; optional
(except_clause "*" @keyword.exception)
