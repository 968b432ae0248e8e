(source_file (_) @indent)

(heredoc_block) @opaque
