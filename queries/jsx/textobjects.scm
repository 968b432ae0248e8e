((jsx_element) @block.around
  (#set! textobject.complete children))

(jsx_attribute) @parameter.around @parameter.inside
