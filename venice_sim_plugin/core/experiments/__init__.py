"""Many runs over a grid of settings, and what sets them apart."""
