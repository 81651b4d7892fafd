"""The rules of War, with no I/O and no clock."""
