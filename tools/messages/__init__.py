"""Finds every message in the source, and keeps each language's file in step with them."""
