"""YOLO11n, the general detector that the reader's cost is compared with.

Ultralytics is AGPL, so it is only ever unpacked into a throwaway folder, to export an untrained network.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

_MODEL = Path("build/yolo11n.onnx")
_EXPORT = """
import importlib.metadata, sys, torch
version = importlib.metadata.version
importlib.metadata.version = lambda name: "0.99" if name == "torchvision" else version(name)
from ultralytics.nn.tasks import DetectionModel
network = DetectionModel("yolo11n.yaml", nc=52, verbose=False).eval().fuse(verbose=False)
network.model[-1].export, network.model[-1].format = True, "onnx"
torch.onnx.export(network, (torch.zeros(1, 3, 384, 640),), sys.argv[1], opset_version=17, dynamo=False)
"""


def yolo() -> Callable[[], object]:
    """One pass of the bare network over 640x384, on one thread. The first call needs PyTorch."""
    if not _MODEL.exists():
        _MODEL.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            install = [sys.executable, "-m", "pip", "install", "-q", "--target", folder]
            subprocess.run([*install, "--no-deps", "ultralytics"], check=True)
            subprocess.run([*install, "pyyaml", "psutil", "requests"], check=True)
            settings = {"PYTHONPATH": folder, "YOLO_CONFIG_DIR": folder, "YOLO_OFFLINE": "1"}
            subprocess.run([sys.executable, "-c", _EXPORT, _MODEL], check=True, env=os.environ | settings)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(_MODEL, options, providers=["CPUExecutionProvider"])
    feed = {session.get_inputs()[0].name: np.random.default_rng(0).random((1, 3, 384, 640), np.float32)}
    return lambda: session.run(None, feed)
