"""Joins the core to QGIS: layers to and from tables, styles, time, and print layouts.

Messages here are translated. The names of layers and the words on a layout are not, because they are stored
in projects and exported files.
"""
