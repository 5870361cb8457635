"""Tabletop games: their presets, the order of turns, and luck."""
