"""Questions about promotion. The words of each language are in its vocabulary."""
