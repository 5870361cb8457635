"""Replies about a league."""
