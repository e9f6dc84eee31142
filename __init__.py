"""Venice Sim, a QGIS plugin. For use from Python, see `venice_sim.api`."""

from typing import Any


def classFactory(iface: Any) -> Any:
    from .processing_algorithms.provider import Provider
    from .venice_sim_plugin.plugin import Plugin

    return Plugin(Provider)
