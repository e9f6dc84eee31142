"""Where the plugin's own files are, and its version."""

import tomllib
from configparser import ConfigParser, SectionProxy
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
DATA = ROOT / "data"
STYLES = ROOT / "styles"
FROZEN = DATA / "release_0.1.0"  # the defaults of that release, which never change


@cache
def known_names(section: str) -> dict[str, list[str]]:
    """The names that inputs usually go by, for each role. `section` is "files" or "columns"."""
    return dict(tomllib.loads((DATA / "sources.toml").read_text("utf-8"))[section])


def metadata() -> SectionProxy:
    """What metadata.txt says of the plugin, by key."""
    parser = ConfigParser(interpolation=None)
    parser.read(ROOT / "metadata.txt", encoding="utf-8")
    return parser["general"]


def version() -> str:
    """The plugin's version."""
    return metadata()["version"]
