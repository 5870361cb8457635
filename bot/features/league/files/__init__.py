"""Reading the league files that people send."""
