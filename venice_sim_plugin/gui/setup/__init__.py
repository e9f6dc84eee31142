"""The tab Set up."""
