"""Trains and exports the reader's networks. Not installed."""

import vision
