"""Replies about promotion, for parents: short, plain and kind."""
