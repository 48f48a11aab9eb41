"""Damage to text at a known character error rate."""
