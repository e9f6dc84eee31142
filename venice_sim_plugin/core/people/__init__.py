"""Personas and their routines."""
