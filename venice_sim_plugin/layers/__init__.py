"""Joins the core to QGIS: layers to and from tables, styles, and time."""
