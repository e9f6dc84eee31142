"""The toolbox's group Step by step."""
