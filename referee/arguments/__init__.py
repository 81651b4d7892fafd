"""Putting a game right: the ways to change it, counting the stacks, and which cards go to whom."""
