"""The trials behind the figures in the docs. Tests run them small, and commands large. Not installed."""

import vision  # noqa: F401  (it must come before ONNX Runtime, whose telemetry it turns off)
