"""The dock and its panels. They run algorithms by id, and import the core's heavy packages late."""
