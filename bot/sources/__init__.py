"""Files that people send, and the league feed."""
