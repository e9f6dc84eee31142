"""The tab People, which lists everyone in the open run."""
