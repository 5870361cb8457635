"""Typed question to typed answer: no I/O, no wording, no clock, no global random state."""
