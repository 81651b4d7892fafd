"""Frames in, observations out: sources, the card reader and the tracker."""

import os

# ONNX Runtime reports to Microsoft, and keeps a device id, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
