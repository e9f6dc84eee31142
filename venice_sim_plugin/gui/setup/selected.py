"""The people or rows that the user has selected on the map."""

from qgis.core import QgsFeature, QgsVectorLayer
from qgis.PyQt.QtCore import QDateTime
from qgis.utils import iface

from ...core.base.errors import InputError
from ...core.base.text import join_ids
from ...core.config.columns import ROLES, find_column
from ...layers.run_layers import TABLE_PROPERTY
from ...layers.translation import tr


def selected_ids() -> str:
    """The ids of the people or rows that are selected in the active layer, as a setting takes them."""
    layer = iface.activeLayer()
    if not (isinstance(layer, QgsVectorLayer) and layer.selectedFeatureCount()):
        raise InputError(
            tr(
                "Nothing is selected in the active layer. Click the register, or a layer of people or shops, "
                "in the Layers panel, and select some of its features on the map."
            )
        )
    id_column = find_column(layer.fields().names(), ("agent_id", *ROLES["id"].names))
    if not id_column:
        refusal = tr("{layer} has no agent_id or row id. Select in the register, or among people.")
        raise InputError(refusal.format(layer=layer.name()))

    features = layer.selectedFeatures()
    now = iface.mapCanvas().temporalRange().begin()
    if layer.customProperty(TABLE_PROPERTY) == "positions" and now.isValid():
        # QGIS also selects the dots of a frame's later moments, which are not drawn.
        drawn = [dot for dot in features if _is_drawn_at(dot, now)]
        features = drawn or features
    return join_ids(sorted({str(feature[id_column]) for feature in features}))


def _is_drawn_at(dot: QgsFeature, now: QDateTime) -> bool:
    return _wall_clock(dot["start_time"]) <= _wall_clock(now) < _wall_clock(dot["end_time"])


def _wall_clock(time: QDateTime) -> str:
    """A time as text that sorts in order, and in which its time zone plays no part."""
    return str(time.toString("yyyyMMddHHmmss"))
