"""The tab Place, which says who came to a place, when and why."""
