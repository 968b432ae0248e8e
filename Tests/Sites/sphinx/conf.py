import os

project = "limn for Python"
html_theme = "furo"
extensions = ["sphinx.ext.autodoc", "sphinx.ext.viewcode"]
if not os.environ.get("WITHOUT_LIMN"):
    extensions.append("limn.sphinx")
