"""Builds the ZIP that QGIS installs, and that plugins.qgis.org takes."""

import sys
import zipfile
from configparser import ConfigParser
from pathlib import Path

from ..venice_sim_plugin.core.about import ROOT, version
from ..venice_sim_plugin.core.files import replacing

CONTENTS = ("__init__.py", "api.py", "metadata.txt", "LICENSE", "README.md")
FOLDERS = ("venice_sim_plugin", "processing_algorithms", "styles", "data", "docs", "i18n")
SUFFIXES = (".py", ".qml", ".svg", ".toml", ".csv", ".txt", ".geojson", ".json", ".md", ".jpg", ".png")
PUBLISHERS = ("email", "repository", "tracker", "homepage")


def build(folder: Path) -> Path:
    files = [ROOT / name for name in CONTENTS]
    files += [
        path for name in FOLDERS for path in sorted((ROOT / name).rglob("[!.]*")) if path.suffix in SUFFIXES
    ]
    target = folder / f"venice_sim-{version()}.zip"
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files:
            archive.write(path, Path("venice_sim", path.relative_to(ROOT)))
    return target


def left_to_the_publisher() -> list[str]:
    metadata = ConfigParser(interpolation=None)
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return [key for key in PUBLISHERS if not metadata["general"].get(key)]


if __name__ == "__main__":
    print(build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))
    print("In QGIS: Plugins > Manage and Install Plugins > Install from ZIP.")
    if blank := left_to_the_publisher():
        print(f"Before an upload to plugins.qgis.org, fill these in in metadata.txt: {', '.join(blank)}.")
