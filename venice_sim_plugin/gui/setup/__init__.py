"""The tab Set up, where a run is described and started."""
