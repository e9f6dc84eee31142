"""The model. Nothing here imports QGIS or Qt."""
