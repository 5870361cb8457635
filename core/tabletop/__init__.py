"""What a table keeps track of between rolls: the order of turns, and luck."""
