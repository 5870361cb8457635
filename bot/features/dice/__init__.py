"""Rolling dice and working out their odds."""
