"""The run file: its tables, and how it is written and read. docs/run-file.md describes the format."""
