"""Tasks of ./dev. They are not part of the plugin."""
