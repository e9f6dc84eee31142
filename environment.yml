# The development environment. ./dev creates it, then adds requirements-dev.txt with pip.
name: venice-sim
channels:
  - conda-forge
dependencies:
  - python=3.12
  - qgis=3.44
  - geopandas-base
  - matplotlib-base
  - networkx
  - pyogrio
  - pyproj
  - scipy
  - shapely>=2
  - pip
