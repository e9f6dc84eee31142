"""From register rows to merchants and places."""
