site_name: limn
theme:
  name: material
  font: false
  features: [content.code.copy, content.code.annotate]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, toggle: {icon: material/brightness-7, name: Dark}}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, toggle: {icon: material/brightness-4, name: Light}}
markdown_extensions:
  - limn
  - attr_list
  - pymdownx.highlight: {anchor_linenums: true, auto_title: true, pygments_lang_class: true}
  - pymdownx.inlinehilite
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
