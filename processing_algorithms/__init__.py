"""The Processing toolbox: a folder for each of its groups, with one file for each algorithm.

To add an analysis of a run, copy evidence/place_visits.py, and list the new class in provider.py.
"""
