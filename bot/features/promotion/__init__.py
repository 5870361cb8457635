"""A child's chance of moving up a rank."""
