"""Checks for the packages that the core needs, and says how to add them. It installs nothing."""

import importlib
import json
import re
import sys

from .errors import InputError
from .pins import installer_pins, pins

NEEDED = {
    "shapely": (2, 0),
    "scipy": (1, 10),
    "networkx": (2, 8),
    "pyogrio": (0, 9),
    "geopandas": (1, 0),
    "charset_normalizer": (3, 0),
    "jinja2": (3, 0),
}
OPTIONAL = {"matplotlib": (3, 6), "PIL": (9, 1), "openai": (1, 56), "distributed": (2024, 1)}
ONLY_FOR = {
    "matplotlib": "charts",
    "PIL": "GIFs",
    "openai": "language models",
    "distributed": "Dask clusters",
}
_PIP_NAMES = {"PIL": "pillow", "charset_normalizer": "charset-normalizer"}
_NEVER_BUNDLED = ("openai", "distributed")


def problems(packages: dict[str, tuple[int, int]] = NEEDED) -> dict[str, str]:
    """What is wrong with each package that is missing, broken or too old."""
    found = {}
    for name, least in packages.items():
        try:
            version = importlib.import_module(name).__version__
        except Exception as error:  # a broken binary package can raise anything
            missing = isinstance(error, ModuleNotFoundError) and error.name == name
            found[name] = "is missing" if missing else f"is broken ({error})"
        else:
            if tuple(map(int, re.findall(r"\d+", version)[:2])) < least:
                found[name] = f"is version {version}, and must be {least[0]}.{least[1]} or later"
    return found


def remedy(names: list[str], platform: str = sys.platform) -> list[str]:
    """The steps that add these packages to the Python of QGIS, and replace nothing that QGIS depends on."""
    wanted = ["{}>={}.{}".format(_PIP_NAMES.get(name, name), *(NEEDED | OPTIONAL)[name]) for name in names]
    names = [_PIP_NAMES.get(name, name) for name in names]
    if platform == "win32":
        return [
            "Close QGIS.",
            "Open the Start menu, then the QGIS folder, and click OSGeo4W Shell.",
            f"Type this and press Enter: python -m pip install {_quoted([*wanted, *installer_pins(names)])}",
            "Start QGIS again.",
            "If pip reports a conflict, or a package stays broken, install the current QGIS from qgis.org.",
        ]
    if platform == "darwin" and set(names) <= set(_NEVER_BUNDLED):
        return [
            "In QGIS, choose Plugins > Python Console.",
            "Type this and press Enter: import pip; "
            f"pip.main({json.dumps(['install', '--user', *wanted, *installer_pins(names)])})",
            "Close QGIS, and start it again.",
        ]
    if platform == "darwin":
        bundled = ", ".join(name for name in names if name not in _NEVER_BUNDLED)
        return [
            "Close QGIS.",
            f"Download the current macOS installer from qgis.org, which includes {bundled}.",
            "Open it, drag QGIS to Applications, and choose Replace.",
            "Start QGIS again.",
        ]
    return [
        "Close QGIS, and open a terminal.",
        f"If QGIS came from conda, type this and stop here: conda install -c conda-forge {' '.join(names)}",
        "Otherwise type: python3 -m venv --system-site-packages ~/qgis-python",
        f"Then: ~/qgis-python/bin/pip install --upgrade {_quoted([*wanted, *pins()])}",
        "From now on start QGIS with: PYTHONPATH=$(echo ~/qgis-python/lib/python3*/site-packages) qgis",
    ]


def _quoted(requirements: list[str]) -> str:
    """A shell would take > and < for redirections."""
    return " ".join(f'"{requirement}"' for requirement in requirements)


def require_packages(*optional: str) -> None:
    """Raise InputError, with the remedy, unless all that the core needs and these are installed."""
    _require(NEEDED | {name: OPTIONAL[name] for name in optional})


def require_package(name: str) -> None:
    """As `require_packages` for one of the needed packages, without the seconds that all take to import."""
    _require({name: NEEDED[name]})


def _require(packages: dict[str, tuple[int, int]]) -> None:
    if found := problems(packages):
        faults = "; ".join(f"{name} {fault}" for name, fault in found.items())
        steps = "\n".join(f"{n}. {step}" for n, step in enumerate(remedy(list(found)), 1))
        raise InputError(f"Venice Sim cannot do this: the Python package {faults}.\n{steps}")
