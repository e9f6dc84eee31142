"""The dialog New city, which makes a data folder from a register and streets."""
