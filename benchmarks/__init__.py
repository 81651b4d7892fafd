"""The trials behind the figures in the docs. Tests run them small, and commands large. Not installed."""

import vision  # it must come before ONNX Runtime, whose telemetry it turns off
