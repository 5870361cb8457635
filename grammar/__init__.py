"""Text to typed question."""
