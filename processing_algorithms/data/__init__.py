"""The toolbox's group Data."""
