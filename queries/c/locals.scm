[(function_definition) (compound_statement) (for_statement)] @local.scope

; The parameters of a prototype or a function pointer end with their list.
(declaration (function_declarator (parameter_list) @local.scope))
(function_declarator declarator: (parenthesized_declarator) parameters: (parameter_list) @local.scope)

; A name is inside its pointer, array and function declarators.

(parameter_declaration
  declarator: [
    (identifier) @local.definition.parameter
    (_ declarator: (identifier) @local.definition.parameter)
    (_ declarator: (_ declarator: (identifier) @local.definition.parameter))
    (_ declarator: (_ declarator: (_ declarator: (identifier) @local.definition.parameter)))
    (_ declarator: (parenthesized_declarator (_ declarator: (identifier) @local.definition.parameter)))
    (_ declarator: (_ declarator: (parenthesized_declarator (_ declarator: (identifier) @local.definition.parameter))))
  ])

(declaration
  declarator: [
    (identifier) @local.definition.var
    (_ declarator: (identifier) @local.definition.var)
    (_ declarator: (_ declarator: (identifier) @local.definition.var))
    (_ declarator: (_ declarator: (_ declarator: (identifier) @local.definition.var)))
  ])

(identifier) @local.reference

(attribute (identifier) @local.ignore)
(attribute_specifier (argument_list (identifier) @local.ignore))
