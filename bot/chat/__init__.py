"""What every feature and adapter shares: requests, replies, commands and their dispatch."""
