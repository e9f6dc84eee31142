"""Where input comes from: folders, files and downloads."""
