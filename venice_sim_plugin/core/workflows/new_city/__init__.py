"""Makes a data folder for another city: what the user has chosen, how it is read, and the folder itself."""
