"""The plugin: a core that needs no QGIS, and the layers that join it to QGIS."""
