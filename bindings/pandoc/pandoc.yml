# The globals that selene should know.
base: lua51
globals:
  pandoc:
    any: true
  FORMAT:
    property: read-only
  PANDOC_VERSION:
    any: true
  PANDOC_WRITER_OPTIONS:
    any: true
