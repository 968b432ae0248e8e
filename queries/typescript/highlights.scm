; inherits: ecma

; Types

(type_identifier) @type
(predefined_type) @type.builtin
(predefined_type "void" @type.builtin)
(this_type) @variable.builtin
(type_alias_declaration name: (type_identifier) @type.definition)
(enum_declaration name: (identifier) @type)
(enum_body [(property_identifier) @constant (enum_assignment name: (property_identifier) @constant)])

((type_identifier) @type.builtin
  (#any-of? @type.builtin
    "AggregateError" "Array" "ArrayBuffer" "BigInt" "BigInt64Array" "BigUint64Array" "Boolean" "DataView" "Date"
    "Error" "EvalError" "FinalizationRegistry" "Float32Array" "Float64Array" "Function" "Int16Array" "Int32Array"
    "Int8Array" "Iterator" "Map" "Number" "Object" "Promise" "RangeError" "ReferenceError" "RegExp" "Set"
    "SharedArrayBuffer" "String" "Symbol" "SyntaxError" "TypeError" "URIError" "Uint16Array" "Uint32Array"
    "Uint8Array" "Uint8ClampedArray" "WeakMap" "WeakRef" "WeakSet" "bigint"))

(template_literal_type) @string
(template_type) @none
(template_type ["${" "}"] @punctuation.special)

; Namespaces

(internal_module name: [(identifier) @module (nested_identifier _ @module)])
(module name: [(identifier) @module (nested_identifier _ @module)])
(nested_type_identifier module: [(identifier) @module (nested_identifier _ @module)])
(nested_identifier "." @punctuation.delimiter)

; Signatures

(function_signature name: (identifier) @function)
(method_signature name: [(property_identifier) (private_property_identifier)] @function.method)
(abstract_method_signature name: (property_identifier) @function.method)

((method_signature name: (property_identifier) @constructor)
  (#eq? @constructor "constructor"))

(public_field_definition
  name: [(property_identifier) (private_property_identifier)] @function.method
  value: [(arrow_function) (function_expression) (generator_function)])

; Parameters, plain and destructured

(required_parameter
  pattern: [
    (identifier) @variable.parameter
    (rest_pattern (identifier) @variable.parameter)
    (object_pattern
      [
        (shorthand_property_identifier_pattern) @variable.parameter
        (object_assignment_pattern left: (shorthand_property_identifier_pattern) @variable.parameter)
        (pair_pattern value: (identifier) @variable.parameter)
        (pair_pattern value: (assignment_pattern left: (identifier) @variable.parameter))
        (pair_pattern value: (object_pattern (shorthand_property_identifier_pattern) @variable.parameter))
        (rest_pattern (identifier) @variable.parameter)
      ])
    (array_pattern
      [
        (identifier) @variable.parameter
        (assignment_pattern left: (identifier) @variable.parameter)
        (rest_pattern (identifier) @variable.parameter)
      ])
  ])

(optional_parameter
  pattern: [
    (identifier) @variable.parameter
    (object_pattern (shorthand_property_identifier_pattern) @variable.parameter)
  ])

(index_signature name: (identifier) @variable.parameter)

; The labels in `[x: number, y?: number]`
(required_parameter name: (identifier) @variable.member)
(optional_parameter name: (identifier) @variable.member)

; Punctuation

(type_arguments ["<" ">"] @punctuation.bracket)
(type_parameters ["<" ">"] @punctuation.bracket)
["{|" "|}"] @punctuation.bracket
"?." @punctuation.delimiter

; The marks of what is optional
["?:" "+?:" "-?:"] @punctuation.special
(optional_parameter "?" @punctuation.special)
(optional_type "?" @punctuation.special)
(property_signature "?" @punctuation.special)
(public_field_definition "?" @punctuation.special)
(method_definition "?" @punctuation.special)
(method_signature "?" @punctuation.special)
(abstract_method_signature "?" @punctuation.special)

; Keywords

["enum" "interface" "type" "namespace" "module" "global"] @keyword.type
["asserts" "infer" "is" "keyof" "satisfies"] @keyword.operator
"assert" @keyword.import
"require" @function.builtin

[
  "abstract" "accessor" "declare" "implements" "override" "private" "protected" "public" "readonly"
] @keyword.modifier

; The grammar lacks the variance modifiers of `<in out T>`, and takes them for names.
((type_parameter name: (type_identifier) @lexer)
  (#any-of? @lexer "in" "out"))

((ERROR (identifier) @lexer)
  (#any-of? @lexer "in" "out"))

(as_expression "as" @keyword.operator)
(mapped_type_clause "as" @keyword.operator)
(conditional_type ["?" ":"] @keyword.conditional.ternary)
