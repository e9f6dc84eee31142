"""The versions to which pip must keep when it adds packages to a Linux distribution's QGIS."""

from importlib.metadata import PackageNotFoundError, version


def _installed(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:
        return ""


def pins() -> list[str]:
    # GDAL's bindings need the NumPy that they were built for, and a second PROJ crashes QGIS as it closes.
    found = [f"{name}=={_installed(name)}" for name in ("numpy", "pyproj") if _installed(name)]
    # Inside QGIS, Shapely's wheel calls the system's GEOS, which may be too old for Shapely 2.1.
    return found if _installed("shapely").startswith("2.") else [*found, "shapely<2.1"]


if __name__ == "__main__":
    print("\n".join(pins()))
