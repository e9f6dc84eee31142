"""The versions to which pip must keep when it adds packages to the Python of QGIS."""

from importlib.metadata import PackageNotFoundError, version

# Compiled packages that QGIS's installers bring, built against its own NumPy, GDAL, GEOS and PROJ.
_BUILT_FOR_QGIS = ("numpy", "pyproj", "shapely", "pyogrio", "pandas", "pyarrow", "scipy", "matplotlib")


def _installed(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return ""


def installer_pins(replaced: list[str]) -> list[str]:
    """For Windows and macOS: what QGIS's installer brought, but for the packages to be `replaced`."""
    kept = [name for name in _BUILT_FOR_QGIS if name not in replaced and _installed(name)]
    return [f"{name}=={_installed(name)}" for name in kept]


def pins() -> list[str]:
    """For a Linux distribution's QGIS."""
    # GDAL's bindings need the NumPy that they were built for, and a second PROJ crashes QGIS as it closes.
    found = [f"{name}=={_installed(name)}" for name in ("numpy", "pyproj") if _installed(name)]
    # Inside QGIS, Shapely's wheel calls the system's GEOS, which may be too old for Shapely 2.1.
    return found if _installed("shapely").startswith("2.") else [*found, "shapely<2.1"]


if __name__ == "__main__":
    print("\n".join(pins()))
