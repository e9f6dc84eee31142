"""Venice Sim, a QGIS plugin. For use from Python, see `venice_sim.api`."""

import sys
from typing import Any

LEAST_PYTHON = (3, 11)


def classFactory(iface: Any) -> Any:
    """Make the plugin. QGIS calls this, and it is the first code here that needs QGIS."""
    if sys.version_info < LEAST_PYTHON:
        from .venice_sim_plugin.old_python import OldPythonNotice

        return OldPythonNotice(LEAST_PYTHON)

    from .venice_sim_plugin.layers.translation import install_translator

    # This comes first, since the algorithms translate some of their texts as they are imported.
    translator = install_translator()

    from .processing_algorithms.provider import Provider
    from .venice_sim_plugin.plugin import Plugin

    return Plugin(Provider, translator)
