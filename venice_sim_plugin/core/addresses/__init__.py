"""Puts a register that has no coordinates on the map, by the street and house number of each row.

`placing.py` does the whole job. `reading.py` reads an address, `gazetteer.py` gathers the streets that are
known, `matching.py` chooses among them, and `street.py` finds the spot.
"""
