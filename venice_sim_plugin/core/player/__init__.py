"""The web player: a run as one page that plays in a browser, with no QGIS and no server.

`page` writes it. `contents` gathers what it shows from the other modules, and `packing` makes that small.
The page's own template, styles and scripts are in templates/player/.
"""

# People times days, beyond which a run is sampled. It stands here so that a dialog can show it without NumPy.
MOST_PEOPLE = 20_000
