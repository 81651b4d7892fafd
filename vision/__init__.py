"""Frames in, observations out: sources, the card reader and the watcher."""
