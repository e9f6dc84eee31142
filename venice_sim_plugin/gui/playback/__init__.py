"""Plays a run on the map, whichever tab is open."""
