(rule_set (selectors) @name) @definition.class
(keyframes_statement (keyframes_name) @name) @definition.function

; With no @name, a symbol is named by its first line.
[(media_statement) (supports_statement) (at_rule (block))] @definition.module
