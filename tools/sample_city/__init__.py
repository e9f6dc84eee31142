"""The generator of the synthetic sample city. It reads no data: every shape and name is invented here."""
