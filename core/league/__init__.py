"""Football leagues: tables, ratings and the simulated rest of a season."""
