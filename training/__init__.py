"""Trains and exports the reader's networks. Not installed."""

import vision  # noqa: F401  (it must come before ONNX Runtime, whose telemetry it turns off)
