"""The tables of a run, and the file that keeps them."""
