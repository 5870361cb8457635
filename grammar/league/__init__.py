"""Games and rules, as people type them."""
