"""Who holds which card, and when a flip cannot have been honest."""
