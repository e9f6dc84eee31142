"""Where a project keeps what belongs to no layer: the dock's choices, the corrections and the like."""

from qgis.core import QgsProject

_SCOPE = "venice_sim"


def read_entry(project: QgsProject, key: str) -> str:
    """The text that the project keeps under this key. It is empty if there is none."""
    text, _exists = project.readEntry(_SCOPE, key)
    return str(text)


def write_entry(project: QgsProject, key: str, text: str) -> None:
    """Keep a text in the project, in place of any other under this key."""
    project.writeEntry(_SCOPE, key, text)  # noqa: QGS201


def next_number(project: QgsProject, key: str, *, above: int) -> int:
    """Count on from the number that was last given under this key, or from `above` if that is higher."""
    last, _exists = project.readNumEntry(_SCOPE, key)
    number: int = max(last, above) + 1
    project.writeEntry(_SCOPE, key, number)  # noqa: QGS201
    return number
