"""Turns users' files into tables, however they were saved."""
