"""A match as it stands at a table, and what each fact does to it. Start at `folding.after`."""
