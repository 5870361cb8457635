"""Rolls saved under a name."""
