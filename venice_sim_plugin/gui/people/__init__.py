"""The tab People."""
