"""Tests each part of a table, and says exactly how to mend it."""
