"""The `limn` command of the wheel that has limn inside. It is no part of the package, so that it starts quickly."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "limn", "_bundle", "bin", "limn")
    os.execv(program, [program, *sys.argv[1:]])
