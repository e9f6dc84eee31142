"""The run file: its tables, and how it is written and read."""
