"""What the algorithms share: base classes, parameters, and the guard on their outputs.

Each algorithm inherits from one of these, and fills in the method that is named here:

    Algorithm           `perform` works with QGIS's own objects.
        Exporting       `perform` draws a run on a print layout.
        Step            `compute` turns tables into tables. It is handed a `Job`.
            Analysis    `analyse` turns a run into tables.
            Running     `simulate` writes a run file.

An algorithm declares its layers as `Input` and `Output`, and makes its other parameters with parameters.py.
"""
