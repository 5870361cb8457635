"""Promotion events: K wins in N games, for one child and for a whole field."""
