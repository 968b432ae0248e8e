[(object) (array)] @indent

["}" "]"] @outdent
