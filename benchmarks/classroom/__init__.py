"""Classrooms to measure and test: one of real processes on loopback, and one in a single thread."""
