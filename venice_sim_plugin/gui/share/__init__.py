"""The tab Share."""
