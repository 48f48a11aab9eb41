"""Measures how much OCR errors damage part-of-speech tagging."""

__version__ = "0.1.0"
