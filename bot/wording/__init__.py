"""Answers to replies. Nothing here has any effect."""
