"""Which assumptions matter: all their numbers screened over stated ranges, by Morris's method."""
