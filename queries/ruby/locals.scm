[(lambda) (block) (do_block)] @local.scope

; A method cannot see the variables around its definition.
([(method) (singleton_method)] @local.scope
  (#set! local.scope-inherits false))

; Parameters

(method_parameters (identifier) @local.definition.parameter)
(lambda_parameters (identifier) @local.definition.parameter)
(block_parameters (identifier) @local.definition.parameter)
(destructured_parameter (identifier) @local.definition.parameter)
(optional_parameter name: (identifier) @local.definition.parameter)
(keyword_parameter name: (identifier) @local.definition.parameter)
(splat_parameter (identifier) @local.definition.parameter)
(hash_splat_parameter (identifier) @local.definition.parameter)
(block_parameter (identifier) @local.definition.parameter)

; Assigning to a name that is already visible makes no new variable, even in a block. So an assignment is a definition
; only where it has to shadow a builtin.

([
  (assignment left: (identifier) @local.definition.var)
  (operator_assignment left: (identifier) @local.definition.var)
  (left_assignment_list (identifier) @local.definition.var)
  (exception_variable (identifier) @local.definition.var)
  (for pattern: (identifier) @local.definition.var)
]
  (#any-of? @local.definition.var
    "attr" "binding" "caller" "exit" "fail" "format" "lambda" "loop" "p" "pp" "private" "proc" "public" "rand"
    "system"))

; References

(identifier) @local.reference

(call method: (identifier) @local.ignore)
(method name: (identifier) @local.ignore)
(singleton_method name: (identifier) @local.ignore)
(setter (identifier) @local.ignore)
