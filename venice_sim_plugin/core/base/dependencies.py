"""Checks for the packages that the core needs, and says how to add them. It installs nothing."""

import importlib
import importlib.metadata
import json
import re
import sys

from .errors import InputError
from .pins import installer_pins, linux_pins

# Each package by the name that imports it, with its oldest version that will do: major and minor.
NEEDED = {
    "shapely": (2, 0),
    "scipy": (1, 10),
    "networkx": (2, 8),
    "pyogrio": (0, 9),
    "geopandas": (1, 0),
    "charset_normalizer": (3, 0),
    "jinja2": (3, 0),
}
OPTIONAL = {"matplotlib": (3, 6), "PIL": (9, 1), "openai": (1, 56), "distributed": (2024, 1), "SALib": (1, 4)}
# What each optional package is needed for.
ONLY_FOR = {
    "matplotlib": "charts",
    "PIL": "GIFs",
    "openai": "language models",
    "distributed": "Dask clusters",
    "SALib": "screening assumptions",
}
_PIP_NAMES = {"PIL": "pillow", "charset_normalizer": "charset-normalizer"}
_NEVER_BUNDLED = ("openai", "distributed", "SALib")  # by QGIS's installers


def problems(packages: dict[str, tuple[int, int]] = NEEDED) -> dict[str, str]:
    """What is wrong with each package that is missing, broken or too old."""
    faults = {}
    for name, oldest in packages.items():
        if fault := _problem_with(name, oldest):
            faults[name] = fault
    return faults


def _problem_with(name: str, oldest: tuple[int, int]) -> str:
    """What is wrong with one package, to follow its name in a sentence. Empty if nothing is."""
    try:
        module = importlib.import_module(name)
        version = getattr(module, "__version__", "") or importlib.metadata.version(name)  # SALib names none
    except Exception as error:  # a broken binary package can raise anything
        missing = isinstance(error, ModuleNotFoundError) and error.name == name
        return "is missing" if missing else f"is broken ({error})"
    major_and_minor = tuple(map(int, re.findall(r"\d+", version)[:2]))
    if major_and_minor < oldest:
        return f"is version {version}, and must be {_dotted(oldest)} or later"
    return ""


def _dotted(version: tuple[int, int]) -> str:
    return ".".join(map(str, version))


def remedy(names: list[str], platform: str = sys.platform) -> list[str]:
    """The steps that add these packages to the Python of QGIS, and replace nothing that QGIS depends on."""
    oldest_versions = NEEDED | OPTIONAL
    pip_names = []
    requirements = []
    for name in names:
        pip_name = _PIP_NAMES.get(name, name)
        pip_names.append(pip_name)
        requirements.append(f"{pip_name}>={_dotted(oldest_versions[name])}")
    if platform == "win32":
        return _windows_steps(pip_names, requirements)
    if platform == "darwin":
        return _macos_steps(pip_names, requirements)
    return _linux_steps(pip_names, requirements)


def _windows_steps(names: list[str], requirements: list[str]) -> list[str]:
    arguments = _quoted([*requirements, *installer_pins(names)])
    return [
        "Close QGIS.",
        "Open the Start menu, then the QGIS folder, and click OSGeo4W Shell.",
        f"Type this and press Enter: python -m pip install {arguments}",
        "Start QGIS again.",
        "If pip reports a conflict, or a package stays broken, install the current QGIS from qgis.org.",
    ]


def _macos_steps(names: list[str], requirements: list[str]) -> list[str]:
    """A package that comes with QGIS is mended by installing QGIS again. Others are added by pip."""
    if bundled := [name for name in names if name not in _NEVER_BUNDLED]:
        return [
            "Close QGIS.",
            f"Download the current macOS installer from qgis.org, which includes {', '.join(bundled)}.",
            "Open it, drag QGIS to Applications, and choose Replace.",
            "Start QGIS again.",
        ]
    arguments = json.dumps(["install", "--user", *requirements, *installer_pins(names)])
    return [
        "In QGIS, choose Plugins > Python Console.",
        f"Type this and press Enter: import pip; pip.main({arguments})",
        "Close QGIS, and start it again.",
    ]


def _linux_steps(names: list[str], requirements: list[str]) -> list[str]:
    return [
        "Close QGIS, and open a terminal.",
        f"If QGIS came from conda, type this and stop here: conda install -c conda-forge {' '.join(names)}",
        "Otherwise type: python3 -m venv --system-site-packages ~/qgis-python",
        f"Then: ~/qgis-python/bin/pip install --upgrade {_quoted([*requirements, *linux_pins()])}",
        "From now on start QGIS with: PYTHONPATH=$(echo ~/qgis-python/lib/python3*/site-packages) qgis",
    ]


def _quoted(requirements: list[str]) -> str:
    """The requirements in quotes, since a shell would take > and < for redirections."""
    return " ".join(f'"{requirement}"' for requirement in requirements)


def require_packages(*optional: str) -> None:
    """Raise InputError, with the remedy, unless all that the core needs and these are installed."""
    _require(NEEDED | {name: OPTIONAL[name] for name in optional})


def require_package(name: str) -> None:
    """As `require_packages` for one of the needed packages, without the seconds that all take to import."""
    _require({name: NEEDED[name]})


def _require(packages: dict[str, tuple[int, int]]) -> None:
    """Raise InputError, with the remedy, if anything is wrong with one of these packages."""
    if faults := problems(packages):
        causes = "; ".join(f"{name} {fault}" for name, fault in faults.items())
        steps = "\n".join(f"{number}. {step}" for number, step in enumerate(remedy(list(faults)), 1))
        raise InputError(f"Venice Sim cannot do this: the Python package {causes}.\n{steps}")
