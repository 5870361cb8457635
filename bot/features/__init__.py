"""One folder for each feature, with its commands, its wording and its queries."""
