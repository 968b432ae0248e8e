; A class is no scope here: its methods cannot see the names in its body.
[
  (function_definition)
  (lambda)
  (list_comprehension)
  (set_comprehension)
  (dictionary_comprehension)
  (generator_expression)
] @local.scope

; Each statement of a class is a scope, which keeps its attributes from the code around it.
(class_definition body: (block (expression_statement) @local.scope))

; Parameters. In `x=x`, the default is the outer `x`.

(parameters (identifier) @local.definition.parameter)
(lambda_parameters (identifier) @local.definition.parameter)
(typed_parameter (identifier) @local.definition.parameter)
(parameters (list_splat_pattern (identifier) @local.definition.parameter))
(lambda_parameters (list_splat_pattern (identifier) @local.definition.parameter))
(typed_parameter (list_splat_pattern (identifier) @local.definition.parameter))
(dictionary_splat_pattern (identifier) @local.definition.parameter)
(default_parameter name: (identifier) @local.definition.parameter value: (_) @local.definition-value)
(typed_default_parameter name: (identifier) @local.definition.parameter value: (_) @local.definition-value)

; A name that is bound anywhere in a scope is local to all of it.

([
  (assignment left: (identifier) @local.definition.var)
  (named_expression name: (identifier) @local.definition.var)
  (for_statement left: (identifier) @local.definition.var)
  (for_in_clause left: (identifier) @local.definition.var)
  (as_pattern_target (identifier) @local.definition.var)
  (pattern_list (identifier) @local.definition.var)
  (tuple_pattern (identifier) @local.definition.var)
  (list_pattern (identifier) @local.definition.var)
  (pattern_list (list_splat_pattern (identifier) @local.definition.var))
]
  (#set! local.hoist))

((function_definition body: (block (function_definition name: (identifier) @local.definition.function)))
  (#set! definition.function.scope "parent"))

; What a module defines and imports, also under an `if` or a `try`

([
  (module (function_definition name: (identifier) @local.definition.function))
  (module (decorated_definition (function_definition name: (identifier) @local.definition.function)))
  (module (if_statement (block (function_definition name: (identifier) @local.definition.function))))
  (module (try_statement (block (function_definition name: (identifier) @local.definition.function))))
  (module (_ (else_clause (block (function_definition name: (identifier) @local.definition.function)))))
  (module (_ (except_clause (block (function_definition name: (identifier) @local.definition.function)))))
]
  (#set! local.hoist)
  (#set! definition.function.scope "parent"))

([
  (module (class_definition name: (identifier) @local.definition.type))
  (module (decorated_definition (class_definition name: (identifier) @local.definition.type)))
  (module (if_statement (block (class_definition name: (identifier) @local.definition.type))))
]
  (#set! local.hoist))

([
  (import_from_statement name: (dotted_name (identifier) @local.definition.import))
  (aliased_import alias: (identifier) @local.definition.import)
  (import_statement name: (dotted_name . (identifier) @local.definition.import))
]
  (#not-has-ancestor? @local.definition.import function_definition class_definition)
  (#set! local.hoist))

; References

(identifier) @local.reference

(attribute attribute: (identifier) @local.ignore)
(keyword_argument name: (identifier) @local.ignore)
(keyword_pattern (identifier) @local.ignore)
(function_definition name: (identifier) @local.ignore)
((decorator (identifier) @local.ignore) (#has-ancestor? @local.ignore function_definition))
(import_statement (dotted_name (identifier) @local.ignore))
(import_from_statement module_name: (dotted_name (identifier) @local.ignore))

; In `date: date`, the annotation is not the parameter. A capitalised one is a use of a class.
([(type (identifier) @local.ignore) (generic_type (identifier) @local.ignore)]
  (#not-match? @local.ignore "^[A-Z]"))
