"""The corpus type, and tokenising, normalising and aligning text."""
