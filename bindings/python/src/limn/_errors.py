class Error(Exception):
    """limn could not do what was asked."""


class OptionError(Error, ValueError):
    """A language, a theme or another option is wrong."""


class LimnWarning(UserWarning):
    """A text got fewer colours than it could have, as when a grammar is missing or has crashed."""
