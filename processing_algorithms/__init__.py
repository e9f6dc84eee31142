"""The Processing provider, and one file for each algorithm."""
