"""The error rate of a page without a reference, and the verdict on it."""
