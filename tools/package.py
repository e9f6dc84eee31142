"""Builds the ZIP that QGIS installs, and that plugins.qgis.org takes. It needs nothing but Python:

python tools/package.py [FOLDER]
"""

import sys
import zipfile
from configparser import ConfigParser, SectionProxy
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FILES = ("__init__.py", "api.py", "metadata.txt", "CITATION.cff", "LICENSE", "README.md")
FOLDERS = ("venice_sim_plugin", "processing_algorithms", "styles", "templates", "data", "docs", "i18n")
SUFFIXES = (
    ".py",
    ".html",
    ".css",
    ".js",
    ".qm",
    ".qml",
    ".svg",
    ".toml",
    ".csv",
    ".txt",
    ".geojson",
    ".json",
    ".md",
    ".jpg",
    ".png",
)
# The entries of metadata.txt that only the publisher can fill in.
PUBLISHERS = ("email", "repository", "tracker", "homepage")


def metadata() -> SectionProxy:
    """The entries of metadata.txt."""
    parser = ConfigParser(interpolation=None)
    parser.read(ROOT / "metadata.txt", encoding="utf-8")
    return parser["general"]


def build(folder: Path) -> Path:
    """Write the ZIP into a folder, and return its path."""
    files = [ROOT / name for name in FILES]
    for name in FOLDERS:
        not_hidden = sorted((ROOT / name).rglob("[!.]*"))
        files += [path for path in not_hidden if path.suffix in SUFFIXES]
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"venice_sim-{metadata()['version']}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in files:
            archive.write(path, Path("venice_sim", path.relative_to(ROOT)))
    return target


if __name__ == "__main__":
    print(build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))
    print("In QGIS: Plugins > Manage and Install Plugins > Install from ZIP.")
    if blank := ", ".join(key for key in PUBLISHERS if not metadata().get(key)):
        print(f"Only if you publish it on plugins.qgis.org does metadata.txt need more: {blank}.")
