"""One module for each `wartable` command."""
