"""Venice Sim, a QGIS plugin. For use from Python, see `venice_sim.api`."""

import sys
from typing import Any

LEAST_PYTHON = (3, 11)


def classFactory(iface: Any) -> Any:
    if sys.version_info < LEAST_PYTHON:
        from .venice_sim_plugin.old_python import OldPythonNotice

        return OldPythonNotice(LEAST_PYTHON)

    from .processing_algorithms.provider import Provider
    from .venice_sim_plugin.plugin import Plugin

    return Plugin(Provider)
