"""The versions to which pip must keep when it adds packages to the Python of QGIS."""

from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version

# Compiled packages that QGIS's installers bring, built against its own NumPy, GDAL, GEOS and PROJ.
_BUILT_FOR_QGIS = ("numpy", "pyproj", "shapely", "pyogrio", "pandas", "pyarrow", "scipy", "matplotlib")


def _installed(name: str) -> str:
    """The version of a package, or "" if it is not installed."""
    try:
        return version(name)
    except PackageNotFoundError:
        return ""


def _pinned(names: Iterable[str]) -> list[str]:
    """For each of these packages that is installed, a requirement that holds it at its version."""
    return [f"{name}=={_installed(name)}" for name in names if _installed(name)]


def installer_pins(replaced: list[str]) -> list[str]:
    """The pins for Windows and macOS: what QGIS's installer brought, but for the packages `replaced`."""
    return _pinned(name for name in _BUILT_FOR_QGIS if name not in replaced)


def linux_pins() -> list[str]:
    """The pins for a Linux distribution's QGIS."""
    # GDAL's bindings need the NumPy that they were built for, and a second PROJ crashes QGIS as it closes.
    pins = _pinned(["numpy", "pyproj"])
    # Inside QGIS, Shapely's wheel calls the system's GEOS, which may be too old for Shapely 2.1.
    if not _installed("shapely").startswith("2."):
        pins.append("shapely<2.1")
    return pins


if __name__ == "__main__":  # as ./dev runs it
    print("\n".join(linux_pins()))
