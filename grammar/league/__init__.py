"""What people type about a league, and the words in its files."""
