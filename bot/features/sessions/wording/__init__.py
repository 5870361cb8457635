"""Replies about past rolls."""
