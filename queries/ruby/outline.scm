(module name: (_) @name) @definition.module
(class name: (_) @name) @definition.class
[
  (method name: (_) @name)
  (singleton_method name: (_) @name)
  (alias name: (_) @name)
] @definition.method

(singleton_class value: (_) @name) @definition.object
(assignment left: (constant) @name) @definition.constant
