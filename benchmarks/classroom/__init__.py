"""A classroom of real processes on loopback: its buzzers, its delay and its memory."""
