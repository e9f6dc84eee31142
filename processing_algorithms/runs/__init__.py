"""The toolbox's group Whole runs."""
