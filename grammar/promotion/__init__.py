"""Questions about promotion, in English and in Chinese."""
