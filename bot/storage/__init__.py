"""What the bot remembers. An operation is a plain function of a connection."""
