"""What if? Closures, curfews and events, read from a small file."""
