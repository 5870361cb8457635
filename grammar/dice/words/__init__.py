"""Plain words to standard notation. Every word is used, kept as a label, or asked about."""
