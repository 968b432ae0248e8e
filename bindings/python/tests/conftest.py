import os
import tempfile

# The tests must not depend on the settings, languages and grammars of whoever runs them.
HOME = tempfile.TemporaryDirectory()
os.environ.update(XDG_CONFIG_HOME=HOME.name, XDG_DATA_HOME=HOME.name)
