"""The long-running process: starting, watching and examining it."""
