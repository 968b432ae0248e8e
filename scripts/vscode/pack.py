"""Packs the VS Code extension, with an installed limn inside, and prints the path of the .vsix."""

import argparse
import json
import platform
import stat
import subprocess
import zipfile
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

EXTENSION = Path(__file__).resolve().parents[2] / "editors" / "vscode"
# VS Code's name for each kind of processor.
TARGETS = {"x86_64": "linux-x64", "aarch64": "linux-arm64"}
# The parts of an installed limn that the extension needs. limn finds the second from the place of the first.
INSTALLED_PARTS = ["bin/limn", "lib/limn", "share/doc/limn/licenses"]

CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""


def vsix_manifest(package: dict[str, Any], target: str) -> str:
    return f"""<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{package["name"]}" Publisher="{package["publisher"]}"
              Version="{package["version"]}" TargetPlatform="{target}"/>
    <DisplayName>{escape(package["displayName"])}</DisplayName>
    <Description>{escape(package["description"])}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>
"""


def files_in(folder: Path, parts: list[str]) -> list[Path]:
    """The named files, and all files under the named folders."""
    paths = [path for part in parts for path in [folder / part, *sorted((folder / part).rglob("*"))]]
    return [path for path in paths if path.is_file()]


def add_text(archive: zipfile.ZipFile, name: str, text: str) -> None:
    """Adds a file that all users can read. VS Code keeps each file's mode, and the default is for the owner alone."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(entry, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the folder that holds bin/limn and lib/limn")
    parser.add_argument("output", type=Path, help="the folder for the .vsix")
    arguments = parser.parse_args()
    limn = arguments.prefix / "bin" / "limn"
    if not limn.is_file():
        parser.error(f"there is no {limn}")
    if platform.machine() not in TARGETS:
        parser.error(f"VS Code has no name for the processor {platform.machine()}")
    target = TARGETS[platform.machine()]

    package = json.loads((EXTENSION / "package.json").read_bytes())
    package["version"] = subprocess.check_output([limn, "--version"], text=True).split()[1]
    arguments.output.mkdir(parents=True, exist_ok=True)
    vsix = arguments.output / f"limn-{package['version']}-{target}.vsix"
    # Files from other packages can have dates that are too early for a zip.
    with zipfile.ZipFile(vsix, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        add_text(archive, "[Content_Types].xml", CONTENT_TYPES)
        add_text(archive, "extension.vsixmanifest", vsix_manifest(package, target))
        add_text(archive, "extension/package.json", json.dumps(package, indent=2))
        for path in files_in(EXTENSION, ["README.md", "src"]):
            archive.write(path, f"extension/{path.relative_to(EXTENSION)}")
        for path in files_in(arguments.prefix, INSTALLED_PARTS):
            archive.write(path, f"extension/limn/{path.relative_to(arguments.prefix)}")
    print(vsix)


if __name__ == "__main__":
    main()
