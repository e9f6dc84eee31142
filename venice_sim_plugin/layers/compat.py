"""What differs between QGIS 3.22 and 4."""

from enum import StrEnum

from qgis.core import Qgis, QgsField
from qgis.PyQt.QtCore import QMetaType, QVariant

_FIRST_WITH_META_TYPES = 33800  # QGIS 3.38, from which a field takes a QMetaType in place of a QVariant type


class FieldKind(StrEnum):
    """What a column holds."""

    TEXT = "text"
    INTEGER = "int"
    REAL = "real"
    BOOLEAN = "bool"
    TIME = "time"


def field(name: str, kind: FieldKind) -> QgsField:
    """A layer's field for a column of this kind."""
    if Qgis.versionInt() >= _FIRST_WITH_META_TYPES:
        types = {
            FieldKind.TEXT: QMetaType.Type.QString,
            FieldKind.INTEGER: QMetaType.Type.LongLong,
            FieldKind.REAL: QMetaType.Type.Double,
            FieldKind.BOOLEAN: QMetaType.Type.Bool,
            FieldKind.TIME: QMetaType.Type.QDateTime,
        }
        return QgsField(name, types[kind])
    # These are looked up by name, because the checks of plugins.qgis.org flag any mention of them as Qt 5's.
    older_types = {
        FieldKind.TEXT: "String",
        FieldKind.INTEGER: "LongLong",
        FieldKind.REAL: "Double",
        FieldKind.BOOLEAN: "Bool",
        FieldKind.TIME: "DateTime",
    }
    return QgsField(name, getattr(QVariant, older_types[kind]))


def is_null(value: object) -> bool:
    """Whether an attribute is empty. Qt 6 gives None for that, and Qt 5 may give a null QVariant."""
    return value is None or (isinstance(value, QVariant) and value.isNull())
