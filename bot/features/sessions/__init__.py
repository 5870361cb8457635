"""A game session: its game master, its secret rolls, its history and its luck."""
