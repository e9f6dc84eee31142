"""The engine: agents living out their routines."""
