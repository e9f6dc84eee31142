"""Web pages and charts. They need matplotlib."""
