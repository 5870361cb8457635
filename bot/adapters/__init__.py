"""Translate in, render out, nothing else. Only this package imports a chat library."""
