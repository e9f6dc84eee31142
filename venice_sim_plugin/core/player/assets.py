"""Joins the page's scripts into one, and its style sheets into another."""

import re
from base64 import b64encode
from graphlib import TopologicalSorter
from hashlib import sha256

from ..base.about import ROOT

FOLDER = ROOT / "templates" / "player"
_STYLE_SHEETS = ("page.css", "map.css", "controls.css", "person.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def style_sheet() -> str:
    """All the page's CSS."""
    return "\n".join((FOLDER / name).read_text("utf-8") for name in _STYLE_SHEETS)


def script() -> str:
    """All the page's modules, each after those that it imports.

    A page of one file can import nothing. So the modules share one scope here, and no two of them may
    declare the same name at their top level.
    """
    sources = {path.name: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.js"))}
    imports = {name: _IMPORT.findall(source) for name, source in sources.items()}
    in_order = [sources[name] for name in TopologicalSorter(imports).static_order()]
    return "\n".join(_EXPORT.sub("", _IMPORT.sub("", source)) for source in in_order)


def security_policy(style_sheet: str, script: str) -> str:
    """Tells the browser to run only this style sheet and script, and to make no request of any kind."""
    return (
        f"default-src 'none'; style-src {_hash_source(style_sheet)}; script-src {_hash_source(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
