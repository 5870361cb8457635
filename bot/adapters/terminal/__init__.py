"""The terminal, for people and for programs."""
