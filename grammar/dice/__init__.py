"""The dice language."""
