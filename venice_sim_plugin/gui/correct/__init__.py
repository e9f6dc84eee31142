"""The page Correct of the tab Person, and the queue of doubtful links."""
