"""Columns, numbers and coordinates: what every step does to the tables that it is given."""
