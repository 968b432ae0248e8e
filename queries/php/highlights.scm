; Later patterns win, so names go from guesses by spelling to what their place proves.

; Names. A variable is coloured whole, so the name inside it is left alone.

[(variable_name) (dynamic_variable_name)] @variable

((name) @constant
  (#not-has-parent? @constant variable_name))

((name) @type
  (#not-has-parent? @type variable_name)
  (#match? @type "^_*[A-Z](?:$|\\w*[a-z])"))

((name) @constant.builtin
  (#any-of? @constant.builtin
    "__CLASS__" "__DIR__" "__FILE__" "__FUNCTION__" "__LINE__" "__METHOD__" "__NAMESPACE__" "__TRAIT__"
    "DIRECTORY_SEPARATOR" "E_ALL" "PHP_EOL" "PHP_INT_MAX" "PHP_INT_MIN" "PHP_OS" "PHP_VERSION" "PHP_VERSION_ID"
    "STDERR" "STDIN" "STDOUT"))

((variable_name) @variable.builtin
  (#any-of? @variable.builtin
    "$this" "$GLOBALS" "$_COOKIE" "$_ENV" "$_FILES" "$_GET" "$_POST" "$_REQUEST" "$_SERVER" "$_SESSION" "$argc"
    "$argv"))

(relative_scope) @variable.builtin
(namespace_name (name) @module)
(named_label_statement (name) @label)
(goto_statement (name) @label)

; Types

[(primitive_type) (cast_type) (bottom_type)] @type.builtin
(named_type [(name) @type (qualified_name (name) @type)])
(base_clause [(name) @type (qualified_name (name) @type)])
(class_interface_clause [(name) @type (qualified_name (name) @type)])
(use_declaration [(name) @type (qualified_name (name) @type)])
(scoped_call_expression scope: [(name) @type (qualified_name (name) @type)])
(scoped_property_access_expression scope: [(name) @type (qualified_name (name) @type)])
(class_constant_access_expression . [(name) @type (qualified_name (name) @type)])
(binary_expression operator: "instanceof" right: (name) @type)

; Members

(member_access_expression name: (name) @variable.member)
(nullsafe_member_access_expression name: (name) @variable.member)
(scoped_property_access_expression name: (variable_name) @variable.member)
(property_element name: (variable_name) @variable.member)
(class_constant_access_expression (_) . (name) @constant)

((class_constant_access_expression (name) @keyword)
  (#eq? @keyword "class"))

; Calls

(function_call_expression function: [(name) @function.call (qualified_name (name) @function.call)])
(member_call_expression name: (name) @function.method.call)
(nullsafe_member_call_expression name: (name) @function.method.call)
(scoped_call_expression name: (name) @function.method.call)
(object_creation_expression [(name) @constructor (qualified_name (name) @constructor)])
(attribute [(name) @attribute (qualified_name (name) @attribute)])

((function_call_expression function: [(name) @function.builtin (qualified_name (name) @function.builtin)])
  (#any-of? @function.builtin
    "array_filter" "array_key_exists" "array_keys" "array_map" "array_merge" "array_pop" "array_push" "array_reduce"
    "array_search" "array_shift" "array_slice" "array_unique" "array_values" "call_user_func" "call_user_func_array"
    "class_exists" "compact" "count" "define" "defined" "die" "empty" "eval" "exit" "explode" "extract"
    "function_exists" "get_class" "gettype" "htmlspecialchars" "implode" "in_array" "intval" "is_array" "is_bool"
    "is_callable" "is_float" "is_int" "is_null" "is_numeric" "is_object" "is_string" "isset" "json_decode"
    "json_encode" "ltrim" "max" "method_exists" "min" "preg_match" "preg_match_all" "preg_replace" "preg_split"
    "print_r" "printf" "rtrim" "sort" "sprintf" "str_contains" "str_ends_with" "str_repeat" "str_replace"
    "str_starts_with" "strlen" "strpos" "strtolower" "strtoupper" "substr" "trim" "usort" "var_dump"))

["exit" "list" "unset"] @function.builtin
(array_creation_expression "array" @function.builtin)

([(named_type (name) @variable.builtin) (object_creation_expression (name) @variable.builtin)]
  (#any-of? @variable.builtin "self" "static" "parent"))

; Definitions

(function_definition name: (name) @function)
(namespace_use_clause type: "function" [(name) @function (qualified_name (name) @function)])
(method_declaration name: (name) @function.method)
(property_hook (name) @keyword.function)
(class_declaration name: (name) @type)
(interface_declaration name: (name) @type)
(trait_declaration name: (name) @type)
(enum_declaration name: (name) @type)
(enum_case name: (name) @constant)
(const_element . (name) @constant)

((method_declaration name: (name) @constructor)
  (#eq? @constructor "__construct"))

; Parameters

(simple_parameter name: (variable_name) @variable.parameter)
(variadic_parameter name: (variable_name) @variable.parameter)
(property_promotion_parameter name: [(variable_name) @variable.parameter (by_ref (variable_name) @variable.parameter)])
(argument name: (name) @variable.parameter)

; Literals

(null) @constant.builtin
(boolean) @boolean
(integer) @number
(float) @number.float

[(string) (encapsed_string) (heredoc_body) (nowdoc_body) (shell_command_expression)] @string
(escape_sequence) @string.escape
[(heredoc_start) (heredoc_end)] @label
(heredoc "\"" @label)
(nowdoc "'" @label)

(comment) @comment

((comment) @comment.documentation
  (#match? @comment.documentation "^/\\*\\*(?!/)"))

; Operators and punctuation

[
  "+" "-" "*" "/" "%" "**" "." "&" "|" "^" "~" "<<" ">>" "&&" "||" "!" "??" "++" "--" "?" "@" "..." "=>" "<<<"
  "=" "+=" "-=" "*=" "/=" "%=" "**=" ".=" "&=" "|=" "^=" "<<=" ">>=" "??="
  "==" "===" "!=" "!==" "<>" "<" "<=" ">" ">=" "<=>"
] @operator

["->" "?->" "::" "\\" "," ":" ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket

(attribute_group ["#[" "]"] @punctuation.special)
(encapsed_string ["{" "}"] @punctuation.special)
(heredoc_body ["{" "}"] @punctuation.special)
(shell_command_expression ["{" "}"] @punctuation.special)

; Keywords

["const" "declare" "enddeclare" "echo" "print" "global" "goto" "insteadof"] @keyword
["if" "elseif" "else" "endif" "switch" "case" "default" "endswitch" "match"] @keyword.conditional
[(php_tag) "strict_types" "ticks" "encoding"] @keyword.directive
["try" "catch" "finally" "throw"] @keyword.exception
["function" "fn"] @keyword.function
["use" "as" "include" "include_once" "require" "require_once"] @keyword.import
["abstract" "final" "private" "protected" "public" "readonly" "static" (var_modifier)] @keyword.modifier
["extends" "implements"] @keyword.modifier
["and" "or" "xor" "instanceof" "new" "clone"] @keyword.operator
["for" "foreach" "while" "do" "break" "continue" "endfor" "endforeach" "endwhile"] @keyword.repeat
["return" "yield"] @keyword.return
["class" "interface" "trait" "enum" "namespace"] @keyword.type

(conditional_expression ["?" ":"] @keyword.conditional.ternary)
(foreach_statement "as" @keyword.repeat)
(enum_case "case" @keyword)
(relative_scope "static" @variable.builtin)

; Tokens that differ between versions of the grammar

; optional
"?>" @keyword.directive

; optional
(php_end_tag) @keyword.directive

; optional
"from" @keyword.return

; optional
"yield from" @keyword.return

; optional
"|>" @operator
