"""Whole jobs, put together from the packages before this one."""
