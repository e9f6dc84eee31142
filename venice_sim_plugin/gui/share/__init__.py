"""The tab Share, where a run becomes files, layouts and reports."""
