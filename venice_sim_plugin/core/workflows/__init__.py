"""Whole jobs, put together from the packages before this one.

`pipeline` is the main job. It takes three steps: `gathering` reads the files, `preparing` makes streets,
people and places of them, and `simulate` makes a run of those, by `building`, `running` and `recording` it.
The other modules serve those steps, or are smaller jobs that use some of them.
"""
