"""Says what the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from . import report
from .processes import output
from .setting import Setting


def describe(setting: Setting, runtime: str) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    report.heading("Machine", "Times are in milliseconds. A ratio is limn's figure over the other: lower is better.")
    rows = [
        ("Processor", f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"),
        ("Memory", f"{memory / 2**30:.0f} GiB"),
        ("System", f"{platform.freedesktop_os_release()['PRETTY_NAME']}, Linux {platform.release()}"),
        ("Load at the start", f"{os.getloadavg()[0]:.2f}"),
        ("limn", output([setting.limn, "--version"]).splitlines()[0]),
        ("tree-sitter", runtime),
        ("bat", output(["bat", "--version"]).split()[1]),
        ("Neovim", output(["nvim", "--version"]).split()[1].removeprefix("v")),
        ("Pygments", f"{version('Pygments')}, on Python {platform.python_version()}"),
        ("Lumis", f"fastpylight {version('fastpylight')}"),
    ]
    report.table(["Part", "Description"], rows, ["A quick run: too few repeats to quote."] if setting.quick else [])
