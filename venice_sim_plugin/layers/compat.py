"""What differs between QGIS 3.22 and 4."""

from qgis.core import Qgis, QgsField
from qgis.PyQt.QtCore import QMetaType, QVariant

_TYPES = {"text": ("QString", "String"), "int": ("LongLong", "LongLong"), "real": ("Double", "Double")}
_TYPES |= {"bool": ("Bool", "Bool"), "time": ("QDateTime", "DateTime")}


def field(name: str, kind: str) -> QgsField:
    new, old = _TYPES[kind]
    return QgsField(
        name, getattr(QMetaType.Type, new) if Qgis.versionInt() >= 33800 else getattr(QVariant, old)
    )


def is_null(value: object) -> bool:
    return value is None or (isinstance(value, QVariant) and value.isNull())
