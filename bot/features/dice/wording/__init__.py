"""Replies about dice."""
