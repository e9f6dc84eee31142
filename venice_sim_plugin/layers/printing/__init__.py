"""Puts what is on the map on paper. A scene is what is shown, and a sheet is a print layout of it."""
