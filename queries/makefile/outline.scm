; Targets such as .PHONY are settings.
((rule (targets) @name) @definition.function
  (#not-match? @name "^\\.[A-Z_]+$"))

(define_directive name: (_) @name) @definition.function
[(variable_assignment name: (_) @name) (shell_assignment name: (_) @name)] @definition.variable
