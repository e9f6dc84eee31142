"""Asks a language model, within a budget and so that a run can be repeated without it."""
