; A recipe starts with a tab. All other indentation is the author's, and may be part of a value.
([(makefile) (ERROR)] @opaque (#set! "scope" "all"))
(rule) @tab @extend
(recipe_line) @opaque
