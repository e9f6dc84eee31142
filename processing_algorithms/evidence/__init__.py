"""The toolbox's group Evidence."""
