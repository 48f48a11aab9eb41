"""Measures how much OCR errors damage part-of-speech tagging."""

import os

__version__ = "0.1.0"

# Otherwise importing ONNX Runtime starts a thread that reports to its maker, and on which forked workers hang.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
