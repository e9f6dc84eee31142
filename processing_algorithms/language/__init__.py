"""The toolbox's group Language models."""
