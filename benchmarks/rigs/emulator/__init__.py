"""The compiled sketch in simavr, on a pseudo-terminal."""
