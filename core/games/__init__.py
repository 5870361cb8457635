"""Tabletop games."""
