"""/child, /board, and /promote for a child who is known by name."""
