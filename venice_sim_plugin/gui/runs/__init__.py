"""The tab Runs, which lists the project's runs and comparisons."""
