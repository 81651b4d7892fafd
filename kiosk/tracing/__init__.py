"""What `wartable track` finds in a film of any card game, and the same film with that drawn on it."""
