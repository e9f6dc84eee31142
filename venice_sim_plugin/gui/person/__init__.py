"""The tab Person, which shows everything about whoever is followed."""
