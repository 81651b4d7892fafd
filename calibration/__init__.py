"""A table's profile: where each seat flips, and how big a card looks."""
