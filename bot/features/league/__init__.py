"""Football leagues."""
