"""Drawn cards, tables and whole games, for the demo, the tests and training."""
