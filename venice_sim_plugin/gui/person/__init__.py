"""The tab Person."""
