"""The toolbox's group Social life."""
