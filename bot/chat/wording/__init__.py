"""Wording that several features use. Nothing here has any effect."""
