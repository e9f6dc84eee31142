# The development environment. ./dev creates it, then adds requirements-dev.txt with pip.
name: venice-sim
channels:
  - conda-forge
dependencies:
  - python=3.12
  - qgis=3.44
  - charset-normalizer
  - geopandas-base
  - jinja2
  - matplotlib-base
  - networkx
  - pyarrow  # as the Windows and macOS installers bring it; pandas then holds text differently
  - pyogrio
  - pyproj
  - python-dateutil
  - scipy
  - shapely>=2
  - biome=2.4  # lints and formats the web player's script and style
  - pip
